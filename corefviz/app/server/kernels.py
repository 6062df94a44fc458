"""One kernel for each browser tab. It runs this Python, and outlasts a reload or a cut."""

import os
from collections import defaultdict
from math import inf
from time import monotonic
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import (
    AsyncMappingKernelManager,
    ServerKernelManager,
)
from tornado.ioloop import PeriodicCallback
from traitlets import default
from traitlets.config import Config

from corefviz.app.server.first_kernel import claim

_SWEEP_MS = 1000
_SHUTDOWN_SECONDS = 1
_STARTUP_SECONDS = 3600
"""The first kernel answers only once it has read the files."""
CLOSED_SECONDS = 5
"""A tab that reloads says goodbye too, and has asked for its page again by then."""
LOADING_SECONDS = 5 * 60
CUT_SECONDS = 15 * 60
_LOADING = ""


class ExpectedPages:
    """The pages that may still come back to one kernel. Times are in seconds, on any one clock.

    A page is known by its connection, which its goodbye does not name. So a goodbye belongs to the
    connection that drops just before it, or else just after.
    """

    def __init__(self, now: float) -> None:
        self._awaited_until = {_LOADING: now + CUT_SECONDS}
        self._last_drop, self._last_dropped = -inf, _LOADING
        self._goodbye = -inf

    def serve(self, now: float) -> None:
        self._awaited_until[_LOADING] = now + LOADING_SECONDS

    def connect(self, page: str) -> None:
        self._awaited_until.pop(_LOADING, None)
        self._awaited_until.pop(page, None)
        self._goodbye = -inf

    def drop(self, page: str, now: float, is_closed: bool = False) -> None:
        is_closed = is_closed or now - self._goodbye < CLOSED_SECONDS
        self._awaited_until[page] = now + (CLOSED_SECONDS if is_closed else CUT_SECONDS)
        self._goodbye = -inf
        self._last_drop, self._last_dropped = -inf if is_closed else now, page

    def say_goodbye(self, now: float) -> None:
        if now - self._last_drop < CLOSED_SECONDS and self._last_dropped in self._awaited_until:
            self.drop(self._last_dropped, now, is_closed=True)
        else:
            self._goodbye = now

    def is_awaited(self, now: float) -> bool:
        """Whether a page that is not connected may yet be."""
        return any(now < deadline for deadline in self._awaited_until.values())


class _ThisInterpreterOnly(KernelSpecManager):
    """A kernelspec left by another environment must not win over the running Python."""

    @default("kernel_dirs")
    def _no_kernel_dirs(self) -> list[str]:
        return []


class _Provisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        if not (process := claim(cmd, options["env"])):
            return await super().launch_kernel(cmd, **options)
        self.process, self.pid = process, process.pid
        # It leads a group of its own, where the system has such.
        self.pgid = process.pid if hasattr(os, "getpgid") else None
        return self.connection_info


class TabKernel(ServerKernelManager):
    async def _async_pre_start_kernel(self, **options: Any) -> Any:
        self.provisioner = _Provisioner(kernel_spec=self.kernel_spec, parent=self)
        return await super()._async_pre_start_kernel(**options)


class TabKernels(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.expected: dict[str, ExpectedPages] = defaultdict(lambda: ExpectedPages(monotonic()))
        self.pages: dict[str, str] = {}
        """The HTML that shows each kernel's dashboard."""
        self.sweeping = PeriodicCallback(self._end_abandoned, _SWEEP_MS)

    async def _end_abandoned(self) -> None:
        for kernel_id in {*self.list_kernel_ids(), *self.expected}:
            if kernel_id not in self:
                self.expected.pop(kernel_id, None)
                self.pages.pop(kernel_id, None)
            elif not (
                self.expected[kernel_id].is_awaited(monotonic())
                or self.kernel_model(kernel_id)["connections"]
            ):
                self.pages.pop(kernel_id, None)
                await self.shutdown_kernel(kernel_id)


def configure_kernels(config: Config) -> None:
    config.VoilaConfiguration.kernel_spec_manager_class = _ThisInterpreterOnly
    config.VoilaConfiguration.multi_kernel_manager_class = TabKernels
    config.TabKernels.kernel_manager_class = f"{__name__}.{TabKernel.__name__}"
    config.KernelManager.transport_encryption = "auto"
    # A kernel that has had workers waits in vain for their resource tracker, which outlives it.
    config.KernelManager.shutdown_wait_time = _SHUTDOWN_SECONDS
    config.VoilaExecutor.startup_timeout = _STARTUP_SECONDS
    # A restarted kernel would have no dashboard.
    config.KernelRestarter.restart_limit = 0
    config.KernelRestarter.time_to_dead = 1.0
    # A page that comes back asks for what it has missed.
    config.MappingKernelManager.buffer_offline_messages = False
