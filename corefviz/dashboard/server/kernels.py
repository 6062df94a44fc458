"""One kernel for each browser tab, running this Python and ending with its tab."""

from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop
from traitlets import default
from traitlets.config import Config

_RECONNECT_SECONDS = 10
_NEVER_CONNECTED_SECONDS = 300
_SHUTDOWN_SECONDS = 1


class _ThisInterpreterOnly(KernelSpecManager):
    """A kernelspec left by another environment must not win over the running Python."""

    @default("kernel_dirs")
    def _no_kernel_dirs(self) -> list[str]:
        return []


class _TabKernels(AsyncMappingKernelManager):
    """A tab that crashes or is killed cannot ask for a shutdown; it only drops its connection."""

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        IOLoop.current().call_later(_RECONNECT_SECONDS, self._end_if_abandoned, kernel_id)

    async def _end_if_abandoned(self, kernel_id: str) -> None:
        if kernel_id in self and not self.kernel_model(kernel_id)["connections"]:
            await self.shutdown_kernel(kernel_id)


def configure_kernels(config: Config) -> None:
    config.VoilaConfiguration.kernel_spec_manager_class = _ThisInterpreterOnly
    config.VoilaConfiguration.multi_kernel_manager_class = _TabKernels
    config.VoilaConfiguration.prelaunch_hook = _set_xsrf_cookie
    config.KernelManager.transport_encryption = "auto"
    # A kernel that has had workers waits in vain for their resource tracker, which outlives it.
    config.KernelManager.shutdown_wait_time = _SHUTDOWN_SECONDS
    config.MappingKernelManager.cull_idle_timeout = _NEVER_CONNECTED_SECONDS
    config.MappingKernelManager.cull_interval = _NEVER_CONNECTED_SECONDS // 5


def _set_xsrf_cookie(request: Any, **_: object) -> None:
    """A closing tab asks for its kernel to be shut down, and is refused without this cookie."""
    _token = request.xsrf_token
