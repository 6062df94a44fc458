"""A saved state asks before it ends work that is running, or that no file holds."""

from threading import Event

import pytest

import corefviz
from corefviz.app.compare.study import Study
from corefviz.app.data import tab as data_tab
from tests.app.reviewing import ReviewClient
from tests.data import SAMPLES

STATE = (SAMPLES / "state-3.json").read_bytes()


@pytest.fixture
def client():
    widget = corefviz.dashboard()
    yield ReviewClient(widget)
    widget.close()


@pytest.fixture
def stall():
    gate = Event()
    yield lambda *_: gate.wait()
    gate.set()


def refuse(client):
    """What the question named. A no leaves the dashboard as it was."""
    before = client.screen("Shell")["identity"]
    opened = client.send_state(STATE)
    [loss] = client.screen("Export", bool)["losses"]
    client.ask("Export", "answer", isSure=False)
    assert not opened()
    assert (client.screen("Export"), client.screen("Shell")["identity"]) == (None, before)
    return loss


def test_nothing_is_asked_if_nothing_is_at_stake(client):
    assert client.send_state(STATE)() is True


def test_a_comparison(client, stall, monkeypatch):
    monkeypatch.setattr(Study, "work", stall)
    client.ask("Compare", "setOpen", isOpen=True)
    assert "comparison" in refuse(client)
    assert client.screen("Compare")["study"]["status"] == "running"


def test_a_task_of_the_data_tab(client, stall, monkeypatch):
    monkeypatch.setattr(data_tab, "read_inputs", stall)
    client.ask("Data", "useAsKey", name="slow.conll")
    assert refuse(client) == "Cancel “Reading slow.conll”."


def test_a_pasted_input(client):
    client.upload({"pasted": b"[Mara|a] lost [her|a] way."}, "text")
    assert "pasted or resolved" in refuse(client)


def test_answers_without_a_store(client):
    client.ask("Review", "begin")
    client.say(client.session()["question"], "apart")
    assert refuse(client) == "Discard 1 answer of a review that has no store."
