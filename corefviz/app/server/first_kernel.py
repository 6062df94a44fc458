"""The first tab's kernel. It starts before the server does, and opens the files meanwhile."""

import gc
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import PIPE, Popen

from corefviz.app.scratch import shared_scratch
from corefviz.app.server.request import ServeRequest

_unclaimed: list["Popen[bytes]"] = []


@contextmanager
def early_kernel(request: ServeRequest) -> Iterator[None]:
    """A server runs inside this, which also leaves the request for later kernels."""
    from jupyter_client.launcher import launch_kernel

    # Keeps the current folder, and the notebook's with our modules, off a kernel's import path.
    os.environ["PYTHONSAFEPATH"] = "1"
    request.leave()
    with shared_scratch():
        # If it is killed, its workers' tracker tidies up, and need not say so.
        command = [sys.executable, "-W", "ignore:resource_tracker", "-m", __name__]
        _unclaimed.append(launch_kernel(command, stdin=PIPE))
        try:
            yield
        finally:
            while _unclaimed:
                with _unclaimed.pop() as process:
                    process.kill()


def claim(command: list[str], environment: dict[str, str]) -> "Popen[bytes] | None":
    """The process goes on as the kernel of this command, unless it is taken or has ended."""
    if not _unclaimed or (process := _unclaimed.pop()).poll() is not None:
        return None
    assert process.stdin
    with process.stdin as pipe:
        pipe.write(json.dumps([command[command.index("-f") :], environment]).encode())
    return process


def _become_kernel() -> None:
    # As in a kernel, which the server interrupts before it shuts it down.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Nearly all that is made here stays, so looking for garbage in it is wasted.
    gc.disable()
    from ipykernel.kernelapp import launch_new_instance

    from corefviz.app.server.launch import open_ahead

    if request := ServeRequest.left():
        # The notebook meets a fault again, and shows it.
        with suppress(Exception):
            open_ahead(request)
    gc.freeze()
    gc.enable()
    # The pipe is empty if the server has gone.
    if order := sys.stdin.read():
        arguments, environment = json.loads(order)
        os.environ.update(environment)
        launch_new_instance(arguments)


if __name__ == "__main__":
    _become_kernel()
