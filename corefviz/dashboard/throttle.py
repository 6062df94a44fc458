"""Keeps a stream of changes from flooding the browser."""

import time
from collections.abc import Callable
from threading import Lock, Thread

_PAUSE_PER_WORK = 5


class Throttle:
    """Runs an action on another thread soon after each call, once for calls that come together."""

    def __init__(self, action: Callable[[], None], shortest_pause: float = 0.6) -> None:
        self._action = action
        self._shortest_pause = shortest_pause
        self._next_time = 0.0
        self._is_due = False
        self._asking, self._acting = Lock(), Lock()

    def __call__(self) -> None:
        with self._asking:
            if self._is_due:
                return
            self._is_due = True
        Thread(target=self._act, daemon=True).start()

    def _act(self) -> None:
        with self._acting:
            time.sleep(max(0, self._next_time - time.monotonic()))
            self._is_due = False
            start = time.thread_time()
            self._action()
            work = time.thread_time() - start
            self._next_time = time.monotonic() + max(self._shortest_pause, _PAUSE_PER_WORK * work)
