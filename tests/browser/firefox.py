"""Debian's Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import json
import shutil
import subprocess
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

from tests.browser import drivers


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, line):
        self.line, self.numbers = line, count()
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.getTree")["contexts"][0]["context"]

    def ask(self, method, **params):
        self.line.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.line.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.tab}
        done = self.ask("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"]

    def wait_for(self, selector, text=""):
        found = f"!!document.querySelector({selector!r})?.textContent.includes({text!r})"
        drivers.wait_until(lambda: self.evaluate(found)["value"])

    def click(self, selector):
        found = f"document.querySelector({selector!r})"
        self.evaluate(f"{found}.scrollIntoView({{ block: 'center' }})")
        origin = {"type": "element", "element": {"sharedId": self.evaluate(found)["sharedId"]}}
        moves = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": moves}
        self.ask("input.performActions", context=self.tab, actions=[mouse])


@contextmanager
def firefox(profile):
    port = drivers.free_port()
    flags = "--headless", "--offline", "--profile", profile, f"--remote-debugging-port={port}"
    with subprocess.Popen([find_firefox(), *flags], stderr=subprocess.DEVNULL) as process:
        try:
            drivers.wait_until(lambda: drivers.listens(port))
            address = f"ws://127.0.0.1:{port}/session"
            with closing(create_connection(address, 60, suppress_origin=True)) as line:
                yield Firefox(line)
        finally:
            process.terminate()
