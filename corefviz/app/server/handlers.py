"""Voilà's routes, changed so that a page can come back to its kernel, or is told how to."""

import re
from contextlib import suppress
from time import monotonic
from typing import Any, ClassVar

from tornado.web import authenticated
from tornado.websocket import WebSocketClosedError
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.voila_identity_provider import VoilaLoginHandler

from corefviz.app.server.first_paint import SCREENS_PLACE, take_screens

_KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')
_GOING_AWAY = 1001


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    """The template puts `kernel` in the page's address, so a reload names it."""

    is_given_up = False

    @authenticated
    async def get(self, path: str | None = None) -> None:
        # A closing tab's goodbye is refused without this cookie.
        _cookie = self.xsrf_token
        kernels, kernel_id = self.kernel_manager, self.get_argument("kernel", "")
        if not path and await self._is_alive(kernel_id):
            self.set_header("Cache-Control", "no-store")
            kernels.expected[kernel_id].serve(monotonic())
            self.write(kernels.pages[kernel_id])
            return
        if not kernels.sweeping.is_running():
            kernels.sweeping.start()
        page = ""
        async for piece in self.get_generator(path):
            page += piece
            # A reload is given none of these, as they would be out of date.
            if SCREENS_PLACE in piece and (found := _KERNEL_ID.search(page)):
                piece = piece.replace(SCREENS_PLACE, take_screens(found[1]))
            self.write(piece)
            self.flush()
        if found := _KERNEL_ID.search(page):
            kernels.pages[found[1]] = page
            kernels.expected[found[1]].serve(monotonic())
            if self.is_given_up:
                await kernels.shutdown_kernel(found[1])

    def on_connection_close(self) -> None:
        self.is_given_up = True

    async def _is_alive(self, kernel_id: str) -> bool:
        kernels = self.kernel_manager
        is_known = kernel_id in kernels.pages and kernel_id in kernels
        return is_known and await kernels.get_kernel(kernel_id).is_alive()


class _Login(VoilaLoginHandler):  # type: ignore[misc]
    """Jupyter still checks the token; only the page is ours."""

    def _render(self, message: object = None) -> None:
        page = self.settings["voila_jinja2_env"].get_template("login.html")
        self.set_header("Cache-Control", "no-store")
        self.write(page.render(xsrf_form_html=self.xsrf_form_html, is_refused=bool(message)))


class _Goodbye(VoilaShutdownKernelHandler):  # type: ignore[misc]
    """A page posts this as it goes, also for a reload, and others may show the same kernel."""

    @authenticated
    async def post(self, kernel_id: str) -> None:
        self.kernel_manager.expected[kernel_id].say_goodbye(monotonic())
        # Awaiting `finish` would raise if the tab has already hung up.
        self.set_status(204)


class _Socket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    opened: ClassVar[set["_Socket"]] = set()

    async def open(self, kernel_id: str) -> None:
        # Or a reply that follows another waits 40 ms for the browser to acknowledge that one.
        self.set_nodelay(True)
        self.opened.add(self)
        self.kernel_manager.expected[kernel_id].connect(self._page)
        await super().open(kernel_id)

    def on_close(self) -> None:
        self.opened.discard(self)
        # A stalled socket may be closed only after its page has opened another.
        if all(other._page != self._page for other in self.opened):
            expected = self.kernel_manager.expected[self.kernel_id]
            expected.drop(self._page, monotonic(), self.close_code == _GOING_AWAY)
        super().on_close()

    def on_message(self, message: str | bytes) -> None:
        # A socket that another has replaced no longer knows its protocol.
        if self.ws_connection:
            super().on_message(message)

    def write_message(self, message: Any, binary: bool = False) -> None:
        """A line that is down is no fault: the page will ask for what it has missed."""
        with suppress(WebSocketClosedError):
            if writing := super().write_message(message, binary):
                writing.add_done_callback(lambda done: done.cancelled() or done.exception())

    @property
    def _page(self) -> str:
        return str(self.get_argument("session_id", "unnamed"))


def with_our_handlers(routes: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    ours = {kind.__base__: kind for kind in (_Page, _Login, _Goodbye, _Socket)}
    return [(pattern, ours.get(kind, kind), *rest) for pattern, kind, *rest in routes]


def announce_stop() -> None:
    """Else a page could not tell a server that has stopped from a connection that is cut."""
    for socket in list(_Socket.opened):
        socket.connection._send_status_message("dead")
