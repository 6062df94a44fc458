"""Speaking to a dashboard as its page does, without a browser."""

import json
from collections import defaultdict
from concurrent.futures import Future
from itertools import count

from tests.browser.drivers import STARTUP_MS, wait_until


class RefusedError(Exception):
    """The request was answered with an error."""


class Client:
    def __init__(self, widget):
        self.widget, self.shell = widget, widget._shell
        self.failures = []
        """Those that belong to no request."""
        self._numbers, self._replies = count(1), defaultdict(Future)
        widget.send = self._receive

    def _receive(self, message, buffers=()):
        if "failure" in message:
            self.failures.append(message["failure"])
        elif "number" in message:
            self._replies[message["number"]].set_result((message, buffers))

    def send(self, component, request, /, **details):
        """Returns a function that waits for the reply. Names are in camel case, as in the page."""
        files = {key: value for key, value in details.items() if isinstance(value, bytes)}
        plain = json.loads(json.dumps({k: v for k, v in details.items() if k not in files}))
        number = next(self._numbers)
        outcome = self._replies[number]
        head = {"caller": str(id(self)), "waiting": [], "number": number, "component": component}
        message = head | {"name": request, "details": plain, "files": list(files)}
        self.widget._channel.receive(message, list(files.values()))

        def reply():
            message, buffers = outcome.result(STARTUP_MS / 1000)
            if "error" in message:
                raise RefusedError(message["error"])
            return buffers[0] if buffers else json.loads(message.get("reply", "null"))

        return reply

    def ask(self, component, request, /, **details):
        return self.send(component, request, **details)()

    def screen(self, component, until=lambda _: True):
        seen = []

        def is_shown():
            screens = self.widget._channel.screens()
            seen[:] = [
                json.loads(each["screen"]) for each in screens if each["component"] == component
            ]
            return until(seen[0])

        wait_until(is_shown)
        return seen[0]

    def merged(self):
        """The Merge tab's screen, once it is that of the inputs and the selection."""
        self.screen("Data", lambda screen: not screen["isChecking"])
        return self.screen("Merge", lambda screen: not screen["isComputing"])

    def choose(self, **changes):
        self.ask("Merge", "choose", edition=self.merged()["edition"], changes=changes)
        return self.merged()
