"""The kernel's end of the line to the page; channel.js is the other.

Messages get lost while a connection is down. So each view of the widget numbers its requests, and
they are handled once each and in order; a reply is kept until the view has it; and each screen has
a revision. A ping tells a view what it has missed, and it asks for that again.
"""

import inspect
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, TypeVar, get_type_hints

import msgspec

from corefviz.app.ui.jobs import Job, Jobs, describe
from corefviz.web.messages import to_json

Packet = tuple[dict[str, Any], list[bytes]]
Handler = TypeVar("Handler", bound=Callable[..., object])
_PAUSE_PER_WORK = 5


def request(handler: Handler) -> Handler:
    """Lets the page call a method by its name, with arguments that fit its annotations.

    The reply is what it returns or, if that is a job, the job's result. A request that
    raises `CancelledError`, or whose job is cancelled, has an empty reply.
    """
    vars(handler)["is_request"] = True
    return handler


def requests_of(kind: type) -> dict[str, Callable[..., Any]]:
    members = ((name, getattr(kind, name)) for name in dir(kind))
    return {camel_case(name): each for name, each in members if hasattr(each, "is_request")}


def camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))


class Component:
    """A part of the page. It has a screen, and serves the methods that are marked `@request`."""

    name: str
    shortest_pause = 0.05
    """In seconds, between the screens of `redraw_soon`."""

    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        self.revision = 0
        self.send_screen: Callable[[], None] = lambda: None
        self._next_time = 0.0

    def screen(self) -> object:
        """A `Message` with all that the page needs to draw this part."""
        return None

    def redraw(self) -> None:
        """The screen reaches the page before the reply to the request that is being handled."""
        start = time.thread_time()
        self.revision += 1
        self.send_screen()
        work = time.thread_time() - start
        self._next_time = time.monotonic() + max(self.shortest_pause, _PAUSE_PER_WORK * work)

    def redraw_soon(self) -> None:
        """Once for all the calls that come together, so that progress never floods the page."""

        def pause(job: Job[None]) -> None:
            # A screen that is sent meanwhile starts the pause anew.
            while (seconds := self._next_time - time.monotonic()) > 0:
                job.wait(lambda: False, seconds)

        if not self.jobs.running(self.redraw_soon):
            self.jobs.start(pause, topic=self.redraw_soon, then=lambda _: self.redraw())


@dataclass
class _Caller:
    """One view of the widget."""

    earlier_failures: int
    """How many were another view's to show."""
    received: int = 0
    replies: dict[int, Packet] = field(default_factory=dict)


class Channel:
    def __init__(
        self,
        jobs: Jobs,
        components: Sequence[Component],
        send: Callable[[dict[str, Any], list[bytes]], None],
    ) -> None:
        self._lock, self._send = jobs.lock, send
        self._components = {component.name: component for component in components}
        self._callers: dict[str, _Caller] = {}
        self._failures: list[str] = []
        """Those that belong to no request."""
        for component in components:
            component.send_screen = partial(self._send_screen, component)
        jobs.failed = self._fail

    def screens(self) -> list[dict[str, Any]]:
        with self._lock:
            return list(map(_screen, self._components.values()))

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes | memoryview]) -> None:
        with self._lock:
            newcomer = _Caller(len(self._failures) if self._callers else 0)
            caller = self._callers.setdefault(message["caller"], newcomer)
            # A message that comes late knows nothing of the requests after it.
            known, waiting = message.get("number") or message["sent"], message["waiting"]
            caller.replies = {n: r for n, r in caller.replies.items() if n > known or n in waiting}
            if "number" not in message:
                self._pong(caller, message)
            elif message["number"] == caller.received + 1:
                caller.received += 1
                self._serve(caller, message, buffers)
                self._lock.notify_all()

    def _fail(self, message: str) -> None:
        self._failures.append(message)
        self._send({"failure": message, "count": len(self._failures)}, [])

    def _pong(self, caller: _Caller, ping: Mapping[str, Any]) -> None:
        """A ping that names the view's revisions asks for all that the view lacks."""
        revisions = {name: component.revision for name, component in self._components.items()}
        if "revisions" in ping:
            for name, component in self._components.items():
                if ping["revisions"].get(name) != component.revision:
                    self._send_screen(component)
            for reply in caller.replies.values():
                self._send(*reply)
        count = len(self._failures)
        pong = {
            "lastFailure": [self._failures[-1], count] if count > caller.earlier_failures else None,
            "received": caller.received,
            "replied": list(caller.replies),
            "revisions": revisions,
        }
        self._send({"caller": ping["caller"], "sent": ping["sent"], **pong}, [])

    def _serve(
        self, caller: _Caller, message: Mapping[str, Any], buffers: Sequence[bytes | memoryview]
    ) -> None:
        def reply(get_result: Callable[[], object]) -> None:
            head = {name: message[name] for name in ("caller", "number")}
            packet: Packet
            try:
                result = get_result()
                if isinstance(result, Job):
                    result.is_awaited = True
                    result.outcome.add_done_callback(lambda done: reply(done.result))
                    return
                if isinstance(result, bytes):
                    packet = head, [result]
                else:
                    packet = head | {"reply": to_json(result)}, []
            except CancelledError:
                packet = head, []
            except (Exception, KeyboardInterrupt) as error:
                packet = head | {"error": describe(error)}, []
            caller.replies[message["number"]] = packet
            self._send(*packet)

        def call() -> object:
            component = self._components[message["component"]]
            handler = requests_of(type(component))[message["name"]]
            files = dict(zip(message.get("files", ()), map(bytes, buffers), strict=True))
            arguments = msgspec.convert(message["details"] | files, _parameters(handler))
            return handler(component, **msgspec.structs.asdict(arguments))

        reply(call)

    def _send_screen(self, component: Component) -> None:
        # A view that comes later is given the screens of that moment.
        if self._callers:
            self._send(_screen(component), [])


def _screen(component: Component) -> dict[str, Any]:
    """As JSON text, which Jupyter passes on without walking through it."""
    head = {"component": component.name, "revision": component.revision}
    try:
        return head | {"screen": to_json(component.screen())}
    except Exception as error:
        return head | {"screen": "null", "error": f"{component.name}: {describe(error)}"}


@cache
def _parameters(handler: Callable[..., object]) -> type[msgspec.Struct]:
    """The type that a request's details are checked against."""
    hints = get_type_hints(handler, include_extras=True)
    _, *others = inspect.signature(handler).parameters.values()
    fields = [
        (p.name, hints[p.name], msgspec.NODEFAULT if p.default is p.empty else p.default)
        for p in others
    ]
    return msgspec.defstruct("Details", fields, rename="camel", forbid_unknown_fields=True)
