"""Whether any page will come back to a kernel. Times are in seconds, on any one clock."""

from math import inf

CLOSED_SECONDS = 5
"""A tab that reloads says goodbye too, and has asked for its page again by then."""
LOADING_SECONDS = 5 * 60
CUT_SECONDS = 15 * 60
_LOADING = ""


class Attendance:
    """A page goes by the name of its connection, which its goodbye does not give.

    So a goodbye belongs to the connection that drops just before it, or else just after.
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
