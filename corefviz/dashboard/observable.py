"""How views hear that a state has changed."""

from collections.abc import Callable


class Observable:
    def __init__(self) -> None:
        self._observers: list[Callable[[], None]] = []

    def observe(self, observer: Callable[[], None]) -> None:
        self._observers.append(observer)

    def _tell(self) -> None:
        for observer in self._observers:
            observer()
