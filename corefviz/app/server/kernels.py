"""One kernel for each browser tab. It runs this Python, and outlasts a reload or a cut."""

import os
from collections import defaultdict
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

from corefviz.app.server.attendance import Attendance
from corefviz.app.server.head_start import claim

_SWEEP_MS = 1000
_SHUTDOWN_SECONDS = 1
_STARTUP_SECONDS = 3600
"""The first kernel answers only once it has read the files."""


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
        self.attendance: dict[str, Attendance] = defaultdict(lambda: Attendance(monotonic()))
        self.pages: dict[str, str] = {}
        """The HTML that shows each kernel's dashboard."""
        self.sweeping = PeriodicCallback(self._end_abandoned, _SWEEP_MS)

    async def _end_abandoned(self) -> None:
        for kernel_id in {*self.list_kernel_ids(), *self.attendance}:
            if kernel_id not in self:
                self.attendance.pop(kernel_id, None)
                self.pages.pop(kernel_id, None)
            elif not (
                self.attendance[kernel_id].is_awaited(monotonic())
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
