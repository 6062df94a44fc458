from dataclasses import asdict

import pytest
from corefviz.dashboard.compare.state import CompareState

from corefviz.dashboard.workspace import DashboardState, Selection, demo_collections, own_collection
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.alignment import align
from tests.browser.drivers import wait_until
from tests.comparing import noisy_corpus


@pytest.fixture
def state():
    keyless = align([noisy_corpus("b", 0.2), noisy_corpus("a", 0.1)])
    selection = Selection(settings=asdict(MergeSettings()))
    state = CompareState(DashboardState([own_collection(keyless)], selection))
    yield state
    state.cancel()


def test_work_waits_for_the_tab_and_without_a_key_gives_the_agreement(state):
    assert state.study is None
    state.set_open(True)
    wait_until(lambda: state.study.status != "running")
    assert (state.study.status, list(state.study.tables)) == ("done", ["agreement"])
    assert [row[0].value for row in state.study.table("agreement").rows] == ["(1) a", "(2) b"]


def test_other_data_ends_the_work_and_hides_its_results(state):
    state.set_open(True)
    first = state.study
    state.set_open(False)
    state.merging.show(demo_collections())
    assert (first.status, state.study) == ("cancelled", None)
    state.set_open(True)
    assert state.study.collection.title == "Demo texts"


def test_one_system_is_refused_with_the_reason(state):
    state.merging.update({"left_out": ["a"]}, 0)
    state.set_open(True)
    wait_until(lambda: state.study.status != "running")
    assert "at least two systems" in state.study.error
