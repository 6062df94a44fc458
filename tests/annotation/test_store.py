import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

import corefviz
from corefviz.annotation.answers import Question
from corefviz.annotation.label.learner import label_session
from corefviz.api.labelling import assign
from corefviz.cli.main import main
from corefviz.datasets.demo import demo_texts
from corefviz.formats.files.databases import connected
from corefviz.state.file import lone_state
from corefviz.state.given_model import is_model_file
from tests.data import SAMPLES

TEXT = SAMPLES / "labelled-1.txt"
SPANS = corefviz.read(TEXT).documents[0].mentions

ANSWER_FOR_EVER = """
import sys
from corefviz.api.labelling import assign
from corefviz.datasets.demo import demo_texts
from corefviz.annotation.label.learner import label_session
session = label_session(assign(demo_texts("train"), sys.argv[1]))
session.retrain()
while session.answer("tab", session.question.answered(None)) is True:
    print(session.log.given[-1].question, flush=True)
"""
DIE_WHILE_WRITING = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("UPDATE entries SET tab = zeroblob(100000)")
os._exit(0)
"""


def link(later, earlier, corefers):
    question = Question("orchard", SPANS[later], (SPANS[earlier],))
    return question.answered(SPANS[earlier] if corefers else None)


@pytest.fixture
def store(tmp_path):
    return Path(shutil.copy(SAMPLES / "labelled-1.sqlite", tmp_path))


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def sql(*statements):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            for statement in statements:
                database.execute(statement)

    return change


def test_version_1_still_opens(store):
    corpus, links = corefviz.labelled(TEXT, store)
    [text] = corpus
    groups = [[text.text(span) for span in entity] for entity in text.entities]
    assert ["Mara", "She", "her"] in groups
    assert ["Tom", "him"] in groups
    assert ["noon"] not in groups
    said = links[links.source == "answered"][["anaphor", "antecedent", "coreferent"]]
    assert said.to_numpy().tolist() == [
        ["She", "Mara", True],
        ["She", "Tom", False],
        ["him", "Tom", True],
        ["her", "She", True],
    ]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_text("notes"), "not a store"),
        (lambda path: path.write_bytes(b""), "not a store"),
        (lambda path: (path.unlink(), path.mkdir()), "not a store"),
        (sql("PRAGMA application_id = 7", "PRAGMA journal_mode = WAL"), "not a store"),
        (sql("PRAGMA user_version = 4"), "has version 4"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"x" * 4096), "damaged"),
        (sql("DROP TABLE entries"), "damaged"),
        (sql("DELETE FROM entries WHERE number = 2"), "entry 2 is missing"),
        (sql("UPDATE entries SET mention = '[0, 99]' WHERE number = 1"), "entry 1 makes no sense"),
        (sql("UPDATE entries SET rejected = '[[0, 0]]' WHERE number = 3"), "contradict"),
        (sql("UPDATE documents SET fingerprint = 'x'"), "orchard has other words or mentions"),
        (sql("PRAGMA journal_mode = WAL", "DELETE FROM documents"), "no document named orchard"),
    ],
)
def test_a_bad_store_is_refused_before_serving_and_left_untouched(spoil, reason, store, capsys):
    spoil(store)
    before = contents(store.parent)
    # Were it accepted, this port would be refused instead.
    assert main(["label", str(TEXT), "--store", str(store), "--port", "0"]) == 1
    assert reason in capsys.readouterr().err
    assert contents(store.parent) == before


def test_a_read_only_store_is_refused_before_serving(store, capsys):
    store.chmod(0o444)
    assert main(["label", str(TEXT), "--store", str(store), "--port", "0"]) == 1
    assert "read-only" in capsys.readouterr().err


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_no_look_at_a_store_drops_the_locks_of_this_process(store, mode):
    looks = [
        lambda: corefviz.labelled(TEXT, store),
        lambda: corefviz.write(TEXT, store, format="conll"),
        lambda: corefviz.read(store),
        lambda: corefviz.read(store.parent),
        lambda: corefviz.read(f"{store}-shm"),
        lambda: corefviz.run_resolvers(store.parent),
        lambda: (lone_state(store), is_model_file(store)),
    ]
    other = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(store, isolation_level=None)) as database:
        database.executescript(f"PRAGMA journal_mode = {mode}; BEGIN IMMEDIATE")
        for look in looks:
            with suppress(corefviz.CorefError):
                look()
        command = [sys.executable, "-I", "-c", other, store]
        done = subprocess.run(command, capture_output=True, check=False)
    assert b"database is locked" in done.stderr


def test_no_output_replaces_a_store(store, capsys):
    before = contents(store.parent)
    assert main(["convert", str(TEXT), "-o", str(store)]) == 1
    assert "this is a store" in capsys.readouterr().err
    assert contents(store.parent) == before


@pytest.mark.parametrize("extension", ["conll", "semeval", "conllu", "jsonlines"])
def test_a_store_fits_its_documents_in_any_format_and_order(extension, tmp_path):
    texts = demo_texts("test").documents[:2]
    label_session(assign(corefviz.Corpus("a", texts), tmp_path / "store"))
    regrouped = [text.with_entities([span] for span in text.mentions) for text in texts[::-1]]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        corefviz.write(corefviz.Corpus("b", regrouped), f"other.{extension}")
        assert len(corefviz.labelled(f"other.{extension}", "store")[0]) == 2
    fewer = [texts[0].with_entities(texts[0].entities[1:]), texts[1]]
    with pytest.raises(corefviz.CorefError, match="other words or mentions"):
        corefviz.labelled(corefviz.Corpus("c", fewer), tmp_path / "store")


def test_killing_the_process_loses_no_acknowledged_answer(tmp_path):
    command = [sys.executable, "-c", ANSWER_FOR_EVER, tmp_path / "store"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        acknowledged = [process.stdout.readline() for _ in range(25)]
        process.kill()
        acknowledged += process.stdout.readlines()
    texts = demo_texts("train")
    found = [f"{a.question}\n" for a in label_session(assign(texts, tmp_path / "store")).log.given]
    assert found[: len(acknowledged)] == acknowledged
    assert len(found) - len(acknowledged) in (0, 1)


def test_a_half_written_store_is_played_back_only_for_its_own_documents(store):
    entries = label_session(assign(TEXT, store)).log.entries
    subprocess.run([sys.executable, "-c", DIE_WHILE_WRITING, store], check=True)
    before = contents(store.parent)
    assert f"{store.name}-journal" in before
    with pytest.raises(corefviz.CorefError, match="other documents"):
        label_session(assign(demo_texts("test"), store))
    assert contents(store.parent) == before
    session = label_session(assign(TEXT, store))
    session.undo("sample")
    assert label_session(assign(TEXT, store)).log.entries[:-1] == entries


def test_two_tabs_see_each_other_and_undo_only_their_own(tmp_path):
    one, two = (label_session(assign(TEXT, tmp_path / "store")) for _ in range(2))
    one.answer("one", link(3, 0, True))
    two.answer("two", link(5, 3, True))
    refused = one.answer("one", link(5, 0, False))
    assert (list(refused.chain), refused.new) == ([3, 2, 1], 3)
    one.undo("one")
    assert two.refresh()
    assert two.log.given == [link(5, 3, True)]
    assert one.question == link(3, 0, True).question
    with pytest.raises(corefviz.CorefError, match="nothing to undo"):
        one.undo("one")


def test_undoing_brings_back_what_was_retracted_unless_that_contradicts(tmp_path):
    session = label_session(assign(TEXT, tmp_path / "store"))
    session.answer("one", link(3, 0, True))
    session.answer("one", link(3, 0, False), retracts=[1])
    session.undo("one")
    assert session.log.given == [link(3, 0, True)]
    session.retract("one", [1])
    session.answer("two", link(3, 0, False))
    assert list(session.undo("one").chain) == [5, 1]
    assert session.undo("one", retracts=[5]) is True
    assert session.log.given == [link(3, 0, True)]


def test_a_failed_write_is_told_and_the_question_stays(store):
    session = label_session(assign(TEXT, store))
    session.retrain()
    question, given = session.question, session.log.given
    away = store.rename(store.with_suffix(".away"))
    with pytest.raises(corefviz.CorefError, match="not saved"):
        session.answer("tab", question.answered(None))
    assert (session.question, session.log.given) == (question, given)
    away.rename(store)
    session.answer("tab", question.answered(None))
    shutil.copy(SAMPLES / store.name, store)
    with pytest.raises(corefviz.CorefError, match="another file has taken its place"):
        session.undo("tab")


@pytest.mark.parametrize(
    "path", [r"\\server\share\a.sqlite", r"\\?\C:\a.sqlite", r"C:\50%25 #1 é&mode=ro.sqlite"]
)
def test_sqlite_is_given_a_windows_path_as_it_is(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with connected(PureWindowsPath(path), "rwc") as database:
        database.execute("CREATE TABLE entries (number)")
    assert list(contents(tmp_path)) == [path]


def test_an_answer_is_committed_so_as_to_outlast_a_power_cut(tmp_path, monkeypatch):
    settings = []

    class Watched(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement == "COMMIT":
                asked = (self.execute(f"PRAGMA {name}") for name in ("synchronous", "fullfsync"))
                settings.append([answer.fetchone()[0] for answer in asked])
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    session = label_session(assign(TEXT, tmp_path / "50%25 #1?.sqlite"))
    session.retrain()
    session.answer("tab", session.question.answered(None))
    assert settings == [[3, 1], [3, 1]]
