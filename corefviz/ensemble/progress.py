"""How far a method has come within one document, for whoever is listening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[float], object] | None] = ContextVar("listener", default=None)


def report(share: float) -> None:
    if listener := _listener.get():
        listener(share)


@contextmanager
def listening(listener: Callable[[float], object]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
