"""A line between the browser and a server of ours, which a test can cut or stall."""

import socket
from contextlib import suppress
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit


def status(url, path, **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=30)
    connection.request("GET", path, headers=headers)
    return connection.getresponse().status


class Line:
    def __init__(self, url):
        self._server = "127.0.0.1", urlsplit(url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._server[1]}/", f":{self._listener.getsockname()[1]}/")
        self._state, self._sockets, self._stalled = "open", [], set()
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """As an ssh tunnel that ends."""
        self._state = "cut"
        while self._sockets:
            _close(self._sockets.pop())

    def stall(self):
        """As a laptop that sleeps: its sockets stay open, and never carry anything again."""
        self._state = "stalled"
        self._stalled.update(self._sockets)

    def mend(self):
        self._state = "open"

    def close(self):
        _close(self._listener)
        self.cut()

    def _accept(self):
        while True:
            try:
                near, _ = self._listener.accept()
            except OSError:
                return
            self._sockets.append(near)
            if self._state == "cut":
                _close(near)
            elif self._state == "open":
                self._join(near)

    def _join(self, near):
        try:
            self._sockets.append(far := socket.create_connection(self._server))
        except OSError:
            _close(near)
            return
        for ends in ((near, far), (far, near)):
            Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self._stalled:
                    target.sendall(data)
        if source not in self._stalled:
            _close(target)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
