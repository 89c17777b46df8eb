"""The window's end of the sampling process."""

from msgspec import json
from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from tracker.odds import worker
from tracker.odds.worker import Result, Task, encode_job
from tracker.paths import own_command, package_folder
from tracker.text.language import _
from tracker.ui.shared.context import AppContext

SETTLE_MS = 150


class Sampler(QObject):
    """One job at a time. The process starts with the first job, and sleeps between jobs."""

    reported = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject, context: AppContext, settle_ms: int = SETTLE_MS) -> None:
        super().__init__(parent)
        self._context = context
        self._number = 0
        self._job: Task | None = None
        self._busy = False
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.errorOccurred.connect(self._died)
        self._process.finished.connect(self._died)
        # A pointer crossing the schematic asks for many jobs; only the last is worth sending.
        self._settle = QTimer(self, singleShot=True, interval=settle_ms)
        self._settle.timeout.connect(self._send)
        context.closing.connect(self.close)

    def sample(self, job: Task | None) -> None:
        """Starts a job in place of the last. None only cancels."""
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
            program, *arguments = own_command(worker.FLAG)
            self._process.setWorkingDirectory(package_folder())
            self._process.start(program, arguments)
        self._busy = self._job is not None
        self._process.write(encode_job((self._number, self._job)))

    def _read(self) -> None:
        while self._process.canReadLine():
            number, result = json.decode(self._process.readLine().data(), type=Result)
            if number == self._number:
                self._busy = not isinstance(result, str) and result.progress < 1
                (self.failed if isinstance(result, str) else self.reported).emit(result)

    def _died(self) -> None:
        """The next job starts another process."""
        if self._job is not None and self._busy:
            self._busy = False
            text = _("A process that was sampling stopped before the end.")
            self._context.notice(text, "bad")
            self.failed.emit(text)
