"""What each command does with a bad name, a protected file, a folder or a full disk."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import corefviz
from corefviz import CorefError, Corpus, Document
from corefviz.cli.main import main
from corefviz.formats.registry import WRITERS
from tests.data import SAMPLES
from tests.formats.corpus_layouts import OF_WHOLE_CORPORA

LABEL = "label text.txt --store labels.sqlite"
SIMULATE = "review in/a in/b --key key --simulate 1"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, entity in {"in/a": 1, "in/b": 3, "key": 2}.items():
        Path(name).write_text(f"[Mara|1] saw [Tom|2]. [She|1] waved at [him|{entity}].")
    shutil.copy(SAMPLES / "labelled-1.txt", "text.txt")
    shutil.copy(SAMPLES / "labelled-1.sqlite", "labels.sqlite")


@pytest.fixture
def run(capsys):
    return lambda line: (main(line.split()), capsys.readouterr().err)


def tree(folder="."):
    return {str(file): file.is_file() and file.read_bytes() for file in Path(folder).rglob("*")}


def names_in(folder):
    return [file.name for file in Path(folder).iterdir()]


def corpus(names, word="It"):
    return Corpus("c", [Document(name, [word], [[(0, 0)]]) for name in names])


@pytest.mark.parametrize(
    "line",
    [
        "merge in/a in/b -o x.csv",
        "merge in/a in/b -o x.conll.gz",
        "merge in/a in/b -o x.conll --save-model m.pkl",
        "convert key -o x.XLSX",
        "resolve text.txt -o x.json",
        "lessons x.zip",
        "learn --train key --test key -o x.json",
        "learn --train key --test key -o x.conll",
        "compare key in/a in/b -o x.json",
        "export -o x.xlsx",
        f"{LABEL} -o x.pdf",
        f"{LABEL} -o x.conll --links x.tsv",
        "label text.txt --store x.csv --port 0",
        f"{SIMULATE} -o x.html",
        f"{SIMULATE} -o x.conll --curves x.png",
    ],
)
def test_a_name_that_promises_another_kind_of_file_is_refused(run, line):
    before = tree()
    status, message = run(line)
    assert (status, tree()) == (1, before)
    assert any(advice in message for advice in ("end the name", "must end in", "name a folder"))


def test_python_refuses_such_names_too():
    with pytest.raises(CorefError, match=r"not write a corpus as \.csv"):
        corefviz.write("key", "x.csv")
    with pytest.raises(CorefError, match=r"no \.xlsx file"):
        corefviz.write_curves(None, "x.xlsx")
    with pytest.raises(CorefError, match=r"no \.csv file"):
        corefviz.merge(["in/a", "in/b"], save_model="x.csv")


def test_a_name_that_promises_nothing_or_a_stated_format_is_followed(run):
    for name in ("x.txt", "x.v4_gold_conll", "x"):
        assert run(f"convert key -o {name}") == (0, "")
    status, message = run("convert key -o x.tsv --format conll")
    assert (status, "its name says .tsv" in message) == (0, True)


@pytest.mark.parametrize(
    ("line", "protected"),
    [
        ("merge in/a in/b -o x.conll", "x.conll"),
        ("merge in/a in/b -o x.conll --save-model m.json", "m.json"),
        ("convert key -o out/x.conll", "out"),
        ("convert key -o out/", "out"),
        ("convert key -o out/", "out/x.conll"),
        ("resolve text.txt -o out", "out"),
        ("lessons out/new", "out"),
        ("learn --train key --test key -o x.csv", "x.csv"),
        ("compare key in/a in/b -o x.csv", "x.csv"),
        ("score key in/a -o out/", "out/standard.csv"),
        ("export -o x.csv", "x.csv"),
        (f"{LABEL} -o x.conll --links x.csv", "x.csv"),
        (f"{SIMULATE} -o x.conll --curves x.csv", "x.csv"),
    ],
)
def test_what_is_write_protected_is_left_alone(run, line, protected):
    Path("out").mkdir()
    if protected != "out":
        Path(protected).write_text("mine")
    Path(protected).chmod(0o555)
    before = tree()
    status, message = run(line)
    assert (status, "write-protected" in message, tree()) == (1, True, before)


@pytest.mark.parametrize(("names", "format"), [("a", "conll"), ("ab", "conllu"), ("ab", "brat")])
def test_a_folder_is_refused_if_old_files_would_be_read_with_the_new(names, format):
    for _ in range(2):
        corefviz.write(corpus("ab"), "out/")
        for name in ("README.md", ".hidden"):
            Path("out", name).write_text("mine")
    before = tree()
    with pytest.raises(CorefError, match=r"\.conll: this is in the folder already"):
        corefviz.write(corpus(names, "New"), "out/", format=format)
    assert tree() == before


def test_no_other_output_goes_into_a_folder_of_documents(run):
    Path("out").mkdir()
    assert "a file of its own" in run(f"{SIMULATE} -o out/ --curves out/c.csv")[1]
    assert "a file of its own" in run("merge in/a in/b -o out/ --save-model out/m.json")[1]


def test_resolve_does_not_leave_its_outputs_in_two_formats(run):
    assert [run("resolve text.txt -o out/")[0] for _ in range(2)] == [0, 0]
    assert "would be merged with the new" in run("resolve text.txt -o out/ --format conll")[1]


def test_the_tables_of_an_earlier_run_move_out_of_sight(run, monkeypatch):
    monkeypatch.setattr("corefviz.api.result_files._drawn", lambda *_: (b"%PDF", []))
    run("score key in/a in/b -o out/")
    gains = Path("out/gains.tex").read_text()
    shutil.copy("out/gains.csv", "out/mine.csv")
    assert "moved to" in run("score key in/a -o out/")[1]
    run("score key in/a -o fresh/")
    assert set(names_in("out")) - set(names_in("fresh")) == {"mine.csv", ".earlier-1"}
    assert Path("out/.earlier-1/gains.tex").read_text() == gains


def at_second_file(monkeypatch, happen):
    replace = Path.replace
    monkeypatch.setattr(
        Path, "replace", lambda draft, to: (to.stem == "b" and happen(), replace(draft, to))
    )


@pytest.mark.parametrize("folder", ["out/", "new/"])
@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(5, "Input/output error")])
def test_a_failure_among_the_renames_brings_back_the_old_files(monkeypatch, error, folder):
    def fail():
        raise error

    corefviz.write(corpus("abc"), "out/")
    before = tree()
    at_second_file(monkeypatch, fail)
    with pytest.raises((KeyboardInterrupt, CorefError)):
        corefviz.write(corpus("zabc", "New"), folder)
    assert tree() == before


def test_ctrl_c_waits_until_the_folder_is_whole(monkeypatch):
    corefviz.write(corpus("abc"), "out/")
    at_second_file(monkeypatch, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        corefviz.write(corpus("abc", "New"), "out/")
    assert (len(tree("out")), set(corefviz.read("out"))) == (3, set(corpus("abc", "New")))


def test_a_folder_that_a_killed_process_left_is_not_read_until_written_again(monkeypatch):
    corefviz.write(corpus("abc"), "out/")
    with monkeypatch.context() as patch:
        at_second_file(patch, lambda: shutil.copytree("out", "killed"))
        corefviz.write(corpus("abc", "New"), "out/")
    with pytest.raises(CorefError, match="was-killed-while-writing"):
        corefviz.read("killed")
    corefviz.write(corpus("abc", "New"), "killed/")
    assert set(corefviz.read("killed")) == set(corpus("abc", "New"))


@pytest.mark.parametrize("format", [name for name in WRITERS if name not in OF_WHOLE_CORPORA])
def test_file_names_work_on_every_system_and_keep_the_documents_names(format):
    names = ["aux", "CON", "nul.v1", "com1", "LPT¹", "a.", "a", "A", "É", "é", "README"]
    for _ in range(2):
        texts = [Document(name, [f"w{n}"], [[(0, 0)]]) for n, name in enumerate(names)]
        corefviz.write(Corpus("c", texts), "out/", format=format)
    files = [name.casefold() for name in names_in("out")]
    assert len(set(files)) == len(files)
    assert not {file.split(".")[0] for file in files} & {"aux", "con", "nul", "com1", "lpt¹"}
    assert sorted(document.name for document in corefviz.read("out")) == sorted(names)


def test_on_windows_no_output_vanishes_into_a_device(monkeypatch):
    monkeypatch.setattr("corefviz.formats.files.saving.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(CorefError, match="keeps this name for a device"):
        corefviz.write(corpus("a"), "in/Nul.conll")


def test_wildcards_are_expanded_in_inputs_only(run):
    assert run("score k?y --json in/*")[0] == 0
    assert run("score in/[ab]")[0] == 0
    assert run("merge in/* --key k* -o x.conll")[0] == 0
    assert "in/*.x: no file or folder matches" in run("merge in/*.x -o x.conll")[1]
    assert "--key takes one path" in run("merge in/* --key in/* -o x.conll")[1]
    shutil.copytree("in", "run[1]")
    assert run("merge run[1]/* -o x[.]conll")[0] == 0
    assert run("check x[.]conll")[0] == 0
    assert Path("x[.]conll").exists()


def test_wildcards_are_expanded_behind_a_name(run, capsys):
    shutil.copytree("in", "lr=1")
    assert main(["score", "key", "mine=i?/a", "lr=1/b*"]) == 0
    assert "mine" in capsys.readouterr().out
    assert "a name is for one path" in run("score key mine=in/*")[1]
    assert "mine=x*: no file or folder matches" in run("score key mine=x*")[1]
    assert "would change the input" in run("merge mine=i?/a in/b -o in/a")[1]


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("line", ["convert key -o -", "score key in/a", "--version"])
def test_a_short_write_to_standard_output_is_told(line, unbuffered):
    import resource

    with Path("printed").open("wb") as file:
        done = subprocess.run(
            [sys.executable, "-B", "-m", "corefviz", *line.split()],
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5)),
            check=False,
        )
    message = b"corefviz: cannot write to standard output: File too large\n"
    assert (done.returncode, done.stderr) == (1, message)


def test_a_closed_pipe_is_quiet_and_loses_no_file(run, monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert run("score key in/a") == (0, "")
        assert run(f"{LABEL} -o - --links x.csv")[0] == 0
    assert Path("x.csv").read_text()


def test_a_closed_standard_output_is_told(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert "cannot write to standard output" in run("data")[1]
