"""What a new kernel takes over from one that has ended."""

import pytest

import corefviz
from corefviz.app.server.checkpoint import keep_checkpoint, restore_checkpoint
from tests.annotation.test_store import TEXT
from tests.app.client import Client
from tests.browser.drivers import wait_until
from tests.data import SAMPLES


@pytest.fixture
def hand_over(tmp_path):
    """From a client to a new widget, once the client's work is in the checkpoint."""
    widgets = []

    def take_over(old, widget):
        widgets.extend([old.widget, widget])
        keep_checkpoint(old.shell, tmp_path / "kept")
        wait_until(lambda: old.failures or (tmp_path / "kept" / "work").exists())
        assert old.failures == []
        restore_checkpoint(widget._shell, tmp_path / "kept")
        return Client(widget)

    yield take_over
    for widget in widgets:
        widget.close()


def test_the_data_the_selection_and_the_curves(hand_over):
    old = Client(corefviz.dashboard(state=SAMPLES / "state-1.json"))
    merged = old.choose(settings={"metric": "ceafe"})
    new = hand_over(old, corefviz.dashboard())
    assert (new.merged()["menu"], new.merged()["trace"]) == (merged["menu"], merged["trace"])
    assert new.screen("Shell") == old.screen("Shell")
    assert new.shell.workspace.inputs.items == old.shell.workspace.inputs.items
    saved = [{tab.name: tab.save() for tab in each.shell.tabs} for each in (old, new)]
    assert saved[0]["Learn"]
    assert saved[0] == saved[1]


def test_the_demo_as_it_opens(hand_over):
    old = Client(corefviz.dashboard())
    merged = old.choose(settings={"metric": "ceafe"})
    assert hand_over(old, corefviz.dashboard()).merged()["trace"] == merged["trace"]


def test_the_store_and_the_strategy_that_replaced_the_commands(hand_over, tmp_path):
    old = Client(corefviz.label(TEXT, tmp_path / "first", key=TEXT))
    choice = {"texts": "texts", "key": "key", "store": str(tmp_path / "second"), "strategy": "link"}
    old.ask("Label", "choose", choice=choice)
    new = hand_over(old, corefviz.label(TEXT, tmp_path / "first", key=TEXT))
    new.ask("Label", "begin")
    assert (new.screen("Label")["choice"], new.screen("Label")["session"]) == (choice, None)
    new.ask("Label", "choose", choice=choice)
    assert new.screen("Label")["session"]["store"] == choice["store"]
