"""A phone without a browser: plain sockets on the loopback address, so that every byte can be seen."""

import json
import socket
import struct
from collections import deque
from contextlib import suppress
from secrets import token_hex
from time import monotonic, sleep
from urllib.parse import urlsplit

from tracker.web.server import MOST_A_SECOND

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10


def until(pump, condition, seconds=30):
    """Keeps the program running until the condition holds, and returns its value."""
    deadline = monotonic() + seconds
    while not (value := condition()):
        assert monotonic() < deadline, "it never happened"
        pump()
        sleep(0.001)
    return value


def request(link, path, headers=(), method="GET"):
    """Sends a request for a path that is taken as it is. A header of None is left out."""
    url = urlsplit(link)
    assert url.hostname == "127.0.0.1"
    line = socket.create_connection((url.hostname, url.port), timeout=30)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    fields = {"Host": url.netloc} | dict(headers)
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items() if value is not None)
    line.sendall(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode())
    return line


def fetch(link, path=None, headers=(), method="GET"):
    """The whole reply, less its date."""
    path = urlsplit(link).path if path is None else path
    with request(link, path, {"Connection": "close"} | dict(headers), method) as line:
        reply = b"".join(iter(lambda: line.recv(65536), b"")).decode()
    return "\r\n".join(each for each in reply.split("\r\n") if not each.startswith("Date:"))


class Phone:
    def __init__(self, link, pump, *, cookie=None, language="en", watches=False, headers=()):
        self.pump, self.cookie = pump, cookie or token_hex(8)
        self.page, self.received, self.is_closed, self._unread = {}, b"", False, b""
        self._taps = deque(maxlen=MOST_A_SECOND - 5)
        url = urlsplit(link)
        usual = {"Origin": f"http://{url.netloc}", "Cookie": f"device={self.cookie}"}
        self.line = request(link, url.path + "socket", UPGRADE | usual | dict(headers))
        while not self.received.endswith(b"\r\n\r\n"):
            self.received += self.line.recv(1)
        self.status = int(self.received.split()[1])
        self.line.setblocking(False)
        if self.status == 101:
            self.send(do="hello", languages=[language], watches=watches)
            self.until(lambda: self.page)

    ask = property(lambda self: self.page.get("ask") or {})
    turn = property(lambda self: self.ask.get("turn"))
    roll = property(lambda self: self.ask.get("roll"))

    def close(self):
        self.line.close()

    def send(self, **message):
        self.send_frame(json.dumps(message).encode())

    def send_frame(self, data, kind=TEXT):
        size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack("!BH", 0xFE, len(data))
        with suppress(ConnectionError):
            self.line.sendall(bytes([0x80 | kind]) + size + bytes(4) + data)  # masked with zeros

    def read(self):
        try:
            while data := self.line.recv(1 << 20):
                self.received, self._unread = self.received + data, self._unread + data
            self.is_closed = True
        except BlockingIOError:
            pass
        except ConnectionError:
            self.is_closed = True
        while frame := self._next_frame():
            kind, data = frame
            if kind == TEXT:
                self.page |= json.loads(data)
            elif kind == PING:
                self.send_frame(data, PONG)
            self.is_closed |= kind == CLOSE

    def _next_frame(self):
        data = self._unread
        if len(data) < 2:
            return None
        start = {126: 4, 127: 10}.get(data[1], 2)
        end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
        if len(data) < end:
            return None
        self._unread = data[end:]
        return data[0] & 15, data[start:end]

    def until(self, condition):
        return until(self.pump, lambda: self.read() or condition())

    def answer(self, **message):
        """Sends a tap on the screen in view, and waits for the next."""
        stamp = self.until(lambda: self.ask)["stamp"]
        if len(self._taps) == self._taps.maxlen:  # faster than any thumb, it would be cut off as a flood
            sleep(max(0, self._taps[0] + 1 - monotonic()))
        self._taps.append(monotonic())
        self.send(stamp=stamp, **message)
        self.until(lambda: self.ask.get("stamp") != stamp)

    def choice(self, name, target=None, **fields):
        """The message that takes a choice, on the first target unless one is named."""
        choices = self.until(lambda: self.turn)["choices"]
        number = [each["name"] for each in choices].index(name)
        targets = (each["name"] for each in choices[number]["targets"] if not each["why_not"])
        return {"do": "choose", "choice": number, "target": target or next(targets, None), **fields}

    def choose(self, name, target=None, **fields):
        self.answer(**self.choice(name, target, **fields))

    def type_die(self, value):
        self.answer(do="die", digits=str(value))
