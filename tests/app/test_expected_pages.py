"""How long the server keeps a kernel that no page is connected to."""

import pytest

from corefviz.app.server.kernels import ExpectedPages

MINUTES = 60


def after(events):
    """Page `a` is connected at first, and the events come a second apart."""
    expected = ExpectedPages(-9)
    expected.connect("a")
    for now, event in enumerate(events.split(", ")):
        actions = {
            "goodbye": lambda _, now=now: expected.say_goodbye(now),
            "serve": lambda _, now=now: expected.serve(now),
            "drop": lambda page, now=now: expected.drop(page, now),
            "close": lambda page, now=now: expected.drop(page, now, is_closed=True),
            "connect": expected.connect,
        }
        action, _, page = event.partition(" ")
        actions[action](page)
    return expected


@pytest.mark.parametrize(
    "events",
    [
        "close a",
        "goodbye, drop a",
        "drop a, goodbye",
        "drop a, connect a, goodbye, drop a",
        "serve, goodbye, drop a, connect b, drop b, goodbye",
    ],
)
def test_a_closed_tab_is_given_up_soon(events):
    assert not after(events).is_awaited(15)


@pytest.mark.parametrize(
    "events",
    [
        "drop a",
        "goodbye, drop a, serve, connect b, drop b",
        "goodbye, serve, connect b, drop b",
        "goodbye, close a, serve, connect b, drop b",
        "serve, connect b, drop a, drop b, goodbye",
    ],
)
def test_a_cut_tab_is_awaited_for_ten_minutes_and_a_margin(events):
    assert after(events).is_awaited(12 * MINUTES)
    assert not after(events).is_awaited(20 * MINUTES)


@pytest.mark.parametrize("events", ["goodbye, drop a, serve", "serve, drop a, goodbye"])
def test_a_slow_reload_is_awaited(events):
    assert after(events).is_awaited(2 * MINUTES)
    assert not after(events).is_awaited(10 * MINUTES)
