"""Voilà, set up to serve the dashboard to this user alone and to ask no other host for anything."""

import logging
import re
import secrets
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any

from jupyter_server import DEFAULT_STATIC_FILES_PATH
from tornado.httputil import HTTPServerRequest
from traitlets.config import Config
from voila.app import Voila

from corefviz.app.frontend import SHELL_SCRIPT, STYLES, TAB_SCRIPTS
from corefviz.app.server.handlers import announce_stop, with_our_handlers
from corefviz.app.server.kernels import configure_kernels
from corefviz.model import CorefError
from corefviz.web.assets import loader_script

_HERE = Path(__file__).parent
_LOOPBACK = "127.0.0.1"
_FIRST_PORT = 8866
_BASE_URL = re.compile(r"(?P<proxy>https?://[\w.:-]+)?(?P<path>[\w/.~@%-]*)", re.ASCII)


class _DashboardServer(Voila):  # type: ignore[misc]
    template_paths: list[str]
    announce_in_browser = False
    proxy = ""
    """Its scheme and host, if they were given."""

    def load_config_file(self, *_: object, **__: object) -> None:
        """The user's settings for other Voilà sites could undo the ones here."""

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(_HERE / "template"), *self.template_paths]

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return with_our_handlers(super().init_handlers())

    def listen(self) -> None:
        """Some proxies take the base URL off a request, and some leave it on."""
        find_handler = self.app.find_handler

        def without_base(request: HTTPServerRequest, **options: Any) -> Any:
            if f"{request.path}/".startswith(self.base_url):
                request.path = "/" + request.path[len(self.base_url) :]
                request.uri = request.path + f"?{request.query}" * bool(request.query)
            return find_handler(request, **options)

        self.app.find_handler = without_base
        super().listen()

    def stop(self) -> None:
        self.kernel_manager.sweeping.stop()
        announce_stop()
        super().stop()

    def launch_browser(self) -> None:
        """Voilà calls this once it listens. Its own version would leave out the token."""
        url = f"{self.proxy or f'http://{self.ip}:{self.port}'}{self.base_url}?token={self.token}"
        print(url, flush=True)
        print("The dashboard is at the address above. Ctrl-C stops it.", file=sys.stderr)
        if self.announce_in_browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    def exit(self, _status: object = 0) -> None:
        """Voilà calls this when it finds no port."""
        self.stop()
        raise CorefError(f"port {self.port} is in use or not allowed; choose another with --port")


def serve(port: int | None, open_browser: bool, base_url: str | None) -> None:
    """Until interrupted, inside an `early_kernel`."""
    if port is not None and not 0 < port < 2**16:
        raise CorefError(f"the port must lie between 1 and 65535; got {port}")
    if not (base := _BASE_URL.fullmatch(base_url or "")):
        raise CorefError(f"the base URL must be like /user/ada/proxy/8866/; got {base_url}")
    path = "/".join(["", *filter(None, base["path"].split("/")), ""])
    server = _DashboardServer(
        base_url=path,
        server_url="/",
        config=_config(),
        notebook_path=str(_notebook()),
        ip=_LOOPBACK,
        port=port or _FIRST_PORT,
        port_retries=0 if port or base_url else 50,
        token=secrets.token_hex(24),
        open_browser=True,
        log_level=logging.ERROR,
        tornado_settings={
            # A proxy passes on its own name as the host. The token is asked for all the same.
            "allow_remote_access": bool(base_url),
            # Jupyter's error pages fail without these.
            "static_path": DEFAULT_STATIC_FILES_PATH,
            "static_url_prefix": f"{path}voila/static/",
        },
    )
    server.announce_in_browser, server.proxy = open_browser, base["proxy"] or ""
    logging.getLogger("tornado").setLevel(logging.ERROR)
    server.initialize([])
    # Its one critical message is about the port, which `exit` explains better.
    server.log.addFilter(lambda record: record.levelno < logging.CRITICAL)
    server.start()


def _config() -> Config:
    config = Config()
    voila = config.VoilaConfiguration
    voila.file_allowlist = ["(?!)"]
    voila.allow_template_override = "NO"
    loader = loader_script(SHELL_SCRIPT, TAB_SCRIPTS)
    voila.resources = {"dashboard_styles": STYLES, "dashboard_loader": loader}
    voila.show_tracebacks = True
    voila.extension_allowlist = [
        "@jupyter-widgets/jupyterlab-manager",
        "@voila-dashboards/widgets-manager8",
        "anywidget",
    ]
    configure_kernels(config)
    return config


def _notebook() -> Path:
    """A wheel has its own copy; a checkout has the one in notebooks/."""
    packaged = _HERE / "dashboard.ipynb"
    return packaged if packaged.exists() else _HERE.parents[2] / "notebooks" / packaged.name
