"""A key never votes unasked, and every result says which file it was."""

import json
import shutil
from pathlib import Path

import pytest

import corefviz
from corefviz.app.calls import dashboard_shell
from corefviz.cli.main import main
from corefviz.datasets.demo import unequal_demo
from corefviz.formats.roles import may_be_key
from corefviz.state.inputs import Inputs
from tests.app.data_client import read_input

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
SYSTEMS = ["a.conll", "m.conll", "z.conll"]
LISTED = sorted([*SYSTEMS, "key.conll"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo = unequal_demo()
    for name, corpus in zip(["key.conll", *SYSTEMS], (demo.key, *demo.systems), strict=False):
        corefviz.write(corefviz.Corpus(name, corpus.documents[:2]), name)
    corefviz.write("key.conll", "truth.jsonl")


def voters(*arguments, **named):
    return list(corefviz.trace(*arguments, **named).system_names)


def test_a_file_named_as_the_key_is_the_key(capsys):
    assert corefviz.merge(LISTED).documents == corefviz.merge(SYSTEMS).documents
    assert main(["merge", *LISTED, "-o", "out.conll"]) == 0
    assert "Key: key.conll" in capsys.readouterr().out
    inputs = dashboard_shell(LISTED, None, None, None, None, {}, False).workspace.inputs
    assert (inputs.key.name, [item.name for item in inputs.systems]) == ("key", ["a", "m", "z"])


@pytest.mark.parametrize("key", ["dev.gold", "TC-A.key", "gold/dev.conll", "goldstandard.conll"])
def test_an_extension_or_a_folder_can_name_the_key(key):
    Path("gold").mkdir()
    shutil.copy("key.conll", key)
    assert voters([*SYSTEMS, key]) == ["a", "m", "z"]
    inputs = Inputs().adding_all(map(read_input, [*SYSTEMS, key]))
    assert (inputs.key.corpus.source, len(inputs.systems)) == (str(Path(key)), 3)


def test_systems_that_share_a_folder_named_gold_vote():
    Path("gold").mkdir()
    moved = [shutil.move(name, "gold") for name in SYSTEMS[:2]]
    assert voters([*moved, "z.conll"]) == ["a", "m", "z"]


@pytest.mark.parametrize("name", ["ground_truth.conll", "reference.conll", "gold/english.conll"])
def test_other_names_for_a_key_do_not_vote_unasked(name):
    Path("gold").mkdir()
    shutil.copy("key.conll", name)
    with pytest.raises(corefviz.CorefError, match="may be a key"):
        corefviz.merge([*SYSTEMS, name])
    assert not may_be_key("co-reference")


@pytest.mark.parametrize("command", ["score", "compare"])
def test_a_listed_folder_gives_what_naming_its_key_first_gives(command, capsys):
    printed = []
    for files in (LISTED, ["key.conll", *SYSTEMS], ["key.conll", *LISTED]):
        assert main([command, *files]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert command == "score" or printed[2] == printed[1]


def test_the_key_is_found_among_folders_that_a_shell_listed(capsys):
    for name in LISTED:
        Path(name).with_suffix("").mkdir()
        shutil.copy(name, Path(name).with_suffix("") / "dev.conll")
    assert main(["score", "*/dev.conll"]) == 0
    assert f"Key: {Path('key/dev.conll')}" in capsys.readouterr().out


def test_every_result_names_its_key(capsys):
    assert main(["compare", *SYSTEMS, "-o", "tables.csv"]) == 0
    assert "Key: a.conll" in capsys.readouterr().out
    assert "|key:a.conll" in Path("tables.csv").read_text("utf-8")
    assert main(["score", *SYSTEMS, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["signature"].endswith("|key:a.conll")
    assert corefviz.score("a.conll", ["m.conll"]).attrs["signature"].endswith("|key:a.conll")


@pytest.mark.parametrize("copy", ["truth.jsonl", "./key.conll", "linked.conll"])
def test_a_copy_of_the_key_votes_only_under_a_name_of_the_users(copy):
    key = corefviz.read("key.conll")
    linked = (d.with_entities(e for e in d.entities if len(e) > 1) for d in key)
    corefviz.write(corefviz.Corpus("linked", linked), "linked.conll")
    assert voters([*SYSTEMS, copy], key="key.conll") == ["a", "m", "z"]
    assert voters([*LISTED, copy]) == ["a", "m", "z"]
    for asked in (f"oracle={copy}", corefviz.read(copy, name="oracle")):
        with pytest.warns(corefviz.CorefWarning, match="so it votes"):
            assert voters([*SYSTEMS, asked], key="key.conll") == ["a", "m", "z", "oracle"]


def test_a_system_may_be_perfect_on_a_toy_text():
    for name, label in (("key.txt", "x"), ("good.txt", "y")):
        Path(name).write_text(f"[Mara|{label}] said [she|{label}] would.", "utf-8")
    Path("poor.txt").write_text("[Mara] said [she] would.", "utf-8")
    corefviz.write("good.txt", "good.jsonl")
    assert voters(["good.jsonl", "poor.txt"], key="key.txt") == ["good", "poor"]


def test_a_file_that_may_be_either_is_refused_with_the_way_out():
    shutil.copy("m.conll", "s2e-gold.conll")
    shutil.copy("m.conll", "gold.conll")
    for files, key in (([*SYSTEMS, "s2e-gold.conll"], None), (LISTED, "gold.conll")):
        with pytest.raises(corefviz.CorefError, match=r"may be a key.*mine=.*\.conll"):
            corefviz.merge(files, key=key)
    assert voters(["a.conll", "s2e=s2e-gold.conll"]) == ["a", "s2e"]
    assert voters(["a.conll", "s2e-gold.conll"], key="key.conll") == ["a", "s2e-gold"]
    with pytest.raises(corefviz.CorefError, match=r"key\.conll: a key does not vote"):
        corefviz.merge(["a.conll", "key.conll"])


@pytest.mark.parametrize("order", [1, -1])
def test_the_data_tab_asks_about_a_copy_of_the_key(order):
    inputs = Inputs()
    for path in [*LISTED, "truth.jsonl"][::order]:
        inputs = inputs.adding_all([read_input(path)])
    [copy] = [item for item in inputs.items if item.is_doubtful]
    assert (copy.name, len(inputs.systems)) == ("truth", 3)
    assert len(inputs.voting(copy.identity, True).aligned().system_names) == 4


def test_a_named_input_is_safe_from_being_written_over(capsys):
    assert main(["merge", "one=a.conll", "m.conll", "-o", "a.conll"]) != 0
    assert "would change the input" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["gold-plus-silver", "trained-on-gold", "e2e-gold-mentions"])
def test_gold_in_a_systems_name_may_be_what_it_learned_from_or_was_given(name):
    assert not may_be_key(name)


def test_in_a_tiny_example_a_perfect_system_votes_if_no_others_could():
    for name, label in (("key.txt", 1), ("right.txt", 1), ("wrong.txt", 2), ("also.txt", 3)):
        Path(name).write_text(f"[Mara|1] said [she|{label}] would.", "utf-8")
    assert voters(["right.txt", "wrong.txt"], key="key.txt") == ["right", "wrong"]
    assert voters(["right.txt", "wrong.txt", "also.txt"], key="key.txt") == ["wrong", "also"]
    with pytest.raises(corefviz.CorefError, match="a key does not vote"):
        corefviz.merge(["key.txt", "wrong.txt"])
