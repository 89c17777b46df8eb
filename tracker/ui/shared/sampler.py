"""The window's end of the sampling process."""

import sys
from pathlib import Path

from msgspec import json
from PySide6.QtCore import QObject, QProcess, QTimer, Signal

import tracker
from tracker.odds.sampling import OneHit, RepeatedHit
from tracker.odds.worker import FLAG, Result, encode_job
from tracker.text.language import _
from tracker.ui.shared.context import AppContext

SETTLE_MS = 150


class Sampler(QObject):
    """One job at a time. The process starts with the first job, and sleeps between jobs."""

    reported = Signal(object)

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self._context = context
        self._number = 0
        self._job: OneHit | RepeatedHit | None = None
        self._busy = False
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.errorOccurred.connect(self._failed)
        # A pointer crossing the schematic asks for many jobs; only the last is worth sending.
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self._send)
        context.closing.connect(self.close)

    def sample(self, job: OneHit | RepeatedHit | None) -> None:
        """None cancels."""
        self._number += 1
        self._job = job
        if job or self._busy:
            self._settle.start()

    def close(self) -> None:
        self._settle.stop()
        self._process.blockSignals(True)
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.kill()
            self._process.waitForFinished()

    def _send(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning:
            if self._job is None:
                return
            frozen = getattr(sys, "frozen", False)
            self._process.setWorkingDirectory(str(Path(tracker.__file__).parent.parent))
            self._process.start(sys.executable, [FLAG] if frozen else ["-m", "tracker", FLAG])
        self._busy = self._job is not None
        self._process.write(encode_job((self._number, self._job)))

    def _read(self) -> None:
        while self._process.canReadLine():
            number, result = json.decode(self._process.readLine().data(), type=Result)
            if number == self._number:
                self._busy = result.progress < 1
                self.reported.emit(result)

    def _failed(self) -> None:
        self._context.notice(_("The sampled odds could not be worked out."), "bad")
