"""Which method a command, a call or the dashboard starts from."""

import json
import shlex
from pathlib import Path

import pytest

import corefviz
from corefviz.app.selection import demo_collections
from corefviz.cli.main import main
from corefviz.ensemble import profiles
from tests.app.export_client import ExportClient

pytestmark = pytest.mark.filterwarnings("ignore:.*have no head")
FILES = ["a.conll", "b.conll", "c.conll"]
PAPERS_DEFAULTS = {
    "metric": "mela",
    "votes": "cached",
    "up": 2,
    "down": -1,
    "weights": (1, 1, 1),
    "lone": "paper",
    "nested": "remove",
}
OF_ALL = {"threshold": 1, "singletons": "drop", "match": "head", "zeros": "linear"}
CASES = [
    ({}, "auto"),
    (OF_ALL, "auto"),
    *(({name: value}, "paper") for name, value in PAPERS_DEFAULTS.items()),
    ({"method": "majority", "weights": (1, 1, 1)}, "majority"),
    ({"method": "auto", "metric": "mela"}, "auto"),
]
CHOSEN = {"method": "paper", "metric": "muc", **OF_ALL}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, demo = tmp_path_factory.mktemp("default"), corefviz.demo()
    for corpus, file in zip((*demo.systems, demo.key), [*FILES, "key.conll"], strict=True):
        corefviz.write(corefviz.Corpus(file, corpus.documents[:2]), folder / file)
    return folder


@pytest.fixture(autouse=True)
def in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def flags(settings):
    return [
        f"--{name}={str(value).strip('()').replace(' ', '')}" for name, value in settings.items()
    ]


def upload(client, *files):
    client.upload({file: Path(file).read_bytes() for file in files})


def settings_of(client):
    screen = client.merged()
    return screen["menu"]["settings"] | {"threshold": screen["threshold"]}


@pytest.mark.parametrize(("given", "method"), CASES, ids=str)
def test_calls_and_commands_follow_one_rule(given, method, capsys):
    trace = corefviz.trace(FILES, **given)
    signature = trace.settings.signature()
    assert trace.settings.method == method
    assert corefviz.merge(FILES, **given).documents[0].entities == trace.outcome().entities
    assert corefviz.merge_table(FILES, **given).attrs["signature"] == signature
    assert corefviz.plot_scores("key.conll", FILES, **given).layout.meta == signature
    assert settings_of(ExportClient(FILES, **given))["method"] == method
    assert main(["merge", *FILES, *flags(given), "-o", "out.conll"]) == 0
    assert capsys.readouterr().out.splitlines()[-1] == signature
    assert main(["export", *FILES, *flags(given), "-o", "command.tex"]) == 0
    corefviz.save("call.tex", FILES, **given)
    assert signature in Path("command.tex").read_text("utf-8")
    assert Path("call.tex").read_bytes() == Path("command.tex").read_bytes()


def test_a_named_method_wins_with_a_warning():
    with pytest.warns(corefviz.CorefWarning, match="auto method has no use for the setting metric"):
        assert corefviz.trace(FILES, method="auto", metric="muc").settings.method == "auto"


def test_no_weights_select_nothing():
    assert corefviz.trace(FILES, weights=None).settings.method == "auto"


def test_the_demo_is_the_three_peers_on_the_papers_method():
    menu = ExportClient(threshold=1).merged()["menu"]
    names = [system.name for system in corefviz.demo().systems]
    assert [system["name"] for system in menu["systems"]] == names
    assert menu["settings"]["method"] == "paper"
    sizes = {each.title: len(each.alignment.system_names) for each in demo_collections()}
    assert (sizes["Three peers"], sizes["When equal votes fail"]) == (3, 4)
    corefviz.save("demo.tex")
    assert "method:paper" in Path("demo.tex").read_text("utf-8")


@pytest.mark.parametrize("method", ["auto", "paper"])
@pytest.mark.parametrize("is_demo", [True, False])
def test_the_export_dialogs_recipes_give_what_is_on_screen(method, is_demo):
    client = ExportClient(
        None if is_demo else FILES, document="The last crossing" * is_demo or None
    )
    client.choose(settings={"method": method})
    client.open()
    exported = client.make("entities", "tex")
    assert f"method:{method}" in exported["signature"]
    assert ("--method" in exported["command"]) == (is_demo == (method == "auto"))
    file = Path(exported["file"])
    assert main(shlex.split(exported["command"])[1:]) == 0
    assert file.read_bytes() == exported["content"]
    file.unlink()
    exec(exported["call"], {})
    assert file.read_bytes() == exported["content"]


def test_a_view_of_the_papers_experiments_refuses_another_method():
    options = {"view": "agreement", "systems": FILES}
    corefviz.save("agreement.csv", method="paper", **options)
    for name, value in (("method", "auto"), ("metric", "muc")):
        with pytest.raises(corefviz.CorefError, match=f"{name} does not apply"):
            corefviz.save("agreement.csv", **options, **{name: value})


def test_files_open_without_waiting_for_profiles(monkeypatch):
    monkeypatch.delattr(profiles, "profile_systems")
    client = ExportClient(FILES[:2])
    upload(client, FILES[2])
    assert len(client.merged()["menu"]["systems"]) == 3
    assert client.merged()["trace"]


def test_choices_on_the_demo_do_not_carry_over():
    client = ExportClient()
    first, *_ = (system.name for system in corefviz.demo().systems)
    second = corefviz.demo().key.documents[1].label
    client.choose(settings=CHOSEN, document=second, left_out=[first], weights={first: 2})
    client.upload(
        {
            f"{system.name}.conll": Path(file).read_bytes()
            for system, file in zip(corefviz.demo().systems, FILES, strict=True)
        }
    )
    menu, fresh = client.merged()["menu"], ExportClient(FILES)
    assert settings_of(client) == settings_of(fresh)
    assert menu["document"] == fresh.merged()["menu"]["document"] != second
    assert [(system["chosen"], system["weight"]) for system in menu["systems"]] == [(True, 1)] * 3


def test_choices_on_files_outlast_other_files_and_a_visit_to_the_demo():
    client = ExportClient(FILES[:2])
    client.choose(settings=CHOSEN)
    upload(client, FILES[2])
    client.edit("remove", "a")
    assert settings_of(client).items() >= CHOSEN.items()
    client.ask("Data", "show", what="demo")
    assert settings_of(client) == settings_of(ExportClient())
    client.choose(settings={"method": "cspa"})
    client.ask("Data", "show", what="list")
    assert settings_of(client).items() >= CHOSEN.items()


def test_an_emptied_list_starts_afresh():
    client = ExportClient(FILES, **CHOSEN)
    client.ask("Data", "removeAll")
    client.merged()
    upload(client, *FILES)
    assert settings_of(client) == settings_of(ExportClient(FILES))


def test_a_lone_system_is_scored_by_its_own_choices_and_keeps_them():
    client = ExportClient(match="head")
    upload(client, "key.conll", FILES[0])
    assert settings_of(client)["match"] == "exact"
    client.ask(
        "Compare", "chooseSingletons", study=client.compared()["identity"], singletons="drop"
    )
    upload(client, FILES[1])
    assert settings_of(client) == settings_of(ExportClient(FILES, singletons="drop"))


def test_a_calls_settings_wait_for_its_files():
    client = ExportClient([FILES[0], "missing.conll"], metric="bcub")
    upload(client, FILES[1])
    assert settings_of(client) == settings_of(ExportClient(FILES, metric="bcub"))


@pytest.mark.parametrize("method", ["auto", "paper"])
def test_a_saved_state_keeps_its_method(method):
    client = ExportClient()
    client.reopen(ExportClient(FILES, method=method).save())
    client.edit("rename", "a", name="other")
    assert settings_of(client)["method"] == method


def test_a_state_that_names_no_method_is_of_the_papers():
    client = ExportClient(FILES)
    state = json.loads(client.save())
    state["selection"]["settings"] = {}
    client.reopen(json.dumps(state).encode())
    assert settings_of(client) == settings_of(ExportClient(FILES, method="paper"))
