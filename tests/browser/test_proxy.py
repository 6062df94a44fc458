"""The dashboard behind a proxy, which may take the base URL off each request or leave it on."""

import socket
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

import requests
from playwright.sync_api import expect

from tests.browser import drivers

BASE = "/user/ada/proxy/8866/"


@contextmanager
def proxy(port, strays):
    """As JupyterHub's does, it strips the base, passes on its own name, and serves nothing else."""

    def relay(source, target, edit=lambda data: data):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                target.sendall(edit(data))
            target.shutdown(socket.SHUT_WR)

    def forwarded(data):
        if data.startswith((b"GET /", b"POST /")):
            if not data.split()[1].startswith((BASE.encode(), b"/favicon")):
                strays.append(data.split()[1])
            return data.replace(BASE.encode(), b"/", 1).replace(b"127.0.0.1", b"hub.example")
        return data

    class Handler(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as behind:
                Thread(target=relay, args=(self.request, behind, forwarded), daemon=True).start()
                relay(behind, self.request)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}"
        server.shutdown()


def test_the_dashboard_works_behind_a_proxy_and_still_asks_for_its_token(new_page):
    strays = []
    with drivers.served("--base-url", BASE) as printed:
        address = urlsplit(printed)
        assert address.path == BASE
        refused = requests.get(printed.partition("?")[0], allow_redirects=False, timeout=60)
        assert refused.headers["Location"].startswith(f"{BASE}login")
        with proxy(address.port, strays) as hub:
            page = new_page()
            page.goto(hub + BASE)
            page.get_by_label("The printed address").fill(printed)
            page.keyboard.press("Enter")
            drivers.settle(page)
            drivers.choose(page, "Document", "The last crossing")
            expect(page.locator(".cv-status")).to_have_text("Merge 8 of 14")
            page.context.clear_cookies()
            drivers.open_dashboard(page, f"{hub}{BASE}?{address.query}")
            assert page.url.startswith(hub + BASE)
            page.close()
    assert strays == []
