"""What a notebook's widget tells Python, and what Python can set in it."""

from dataclasses import replace

import pytest

import corefviz
from corefviz.datasets.demo import illustration
from corefviz.model import Corpus


@pytest.fixture
def view():
    demo = corefviz.demo()
    key, *systems = (replace(c, documents=c.documents[:3]) for c in (demo.key, *demo.systems))
    widget = corefviz.dashboard(systems, key=key)
    yield widget
    widget.close()


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"threshold": 1.5},
        {"metric": "muc", "weights": [1, 3, 1]},
        {"method": "learned"},
        {"match": "head", "singletons": "drop"},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
def test_merge_gives_the_ensemble_on_screen(view, settings):
    before, view.settings = view.ensemble, settings
    assert isinstance(view.ensemble, Corpus)
    assert view.ensemble.documents == corefviz.merge(view.systems, **view.settings).documents
    assert (view.ensemble.documents != before.documents) == bool(settings)
    view.settings = view.settings | {"singletons": "drop"}
    assert all(
        view.settings[name] == value for name, value in settings.items() if name != "weights"
    )


def test_changes_are_observed_and_bad_ones_change_nothing(view):
    heard = []
    view.observe(lambda change: heard.append(change.name), ["settings", "document", "step"])
    view.document, view.step, view.settings = "fiction-piano", 3, {"metric": "bcub"}
    assert (view.document, view.step, view.settings["method"]) == ("fiction-piano", 3, "paper")
    assert sorted(set(heard)) == ["document", "settings", "step"]
    assert heard.count("settings") == heard.count("document") == 1
    before = view.settings, view.document, view.step
    for name, value, cause in [
        ("document", "nowhere", "nowhere"),
        ("step", 10_000, "out of range"),
        ("settings", {"metric": "lea"}, "metric must be"),
        ("settings", {"treshold": 1}, "treshold"),
        ("settings", {"weights": [1]}, "3 systems but 1"),
    ]:
        with pytest.raises(corefviz.CorefError, match=cause):
            setattr(view, name, value)
    assert (view.settings, view.document, view.step) == before


def test_the_demos_documents_bring_their_own_systems():
    view = corefviz.dashboard()
    view.document = "The last crossing"
    assert (view.systems, view.step) == (list(illustration().systems), 8)
    view.close()


def test_refused_files_have_no_ensemble():
    view = corefviz.dashboard(["missing-a.conll", "missing-b.conll"])
    with pytest.raises(corefviz.CorefError, match="missing-a"):
        _ = view.ensemble
    assert (view.document, view.step) == (None, None)
    view.close()


def test_settings_change_only_when_they_are_assigned(view):
    settings = view.settings
    settings["threshold"] = 3
    assert view.settings["threshold"] == 0
    view.settings = settings
    view.settings |= {"singletons": "drop"}
    assert (view.settings["threshold"], view.settings["singletons"]) == (3, "drop")
    view.settings = {"threshold": None}
    assert view.settings["threshold"] == 0
    with pytest.raises(corefviz.CorefError, match="step"):
        view.step = None
