"""A loopback server that holds the public corpora, and can be told to misbehave."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@dataclass
class Mirror:
    url: str = ""
    faults: dict = field(default_factory=dict)
    """By a file's name, what goes wrong on each next request: cut, altered, absent or stalled.

    A dict is the headers of a refusal with the status 429.
    """
    requests: list = field(default_factory=list)


@contextmanager
def mirror_of(folder, tls=None):
    mirror = Mirror()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            file = folder / self.path.lstrip("/")
            mirror.requests.append(file.name)
            fault = (mirror.faults.get(file.name) or [None]).pop(0)
            if fault == "absent":
                self.send_error(404)
                return
            if isinstance(fault, dict):
                self.send_response_only(429)
                for header in fault.items():
                    self.send_header(*header)
                self.end_headers()
                return
            content = file.read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if fault == "stalled":
                self.rfile.read()
                return
            self.wfile.write({"cut": content[:99], "altered": content[::-1]}.get(fault, content))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        mirror.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield mirror
        finally:
            server.shutdown()
