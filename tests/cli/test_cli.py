import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import corefviz
from corefviz.cli.main import _COMMANDS, main
from corefviz.datasets.demo import illustration

SYSTEMS = "careful.conll eager.conll hasty.conll"
EXACT = "match:exact|zeros:dependent"
KEY = "key:key.conll"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in a folder that holds the illustration and some broken files."""
    monkeypatch.chdir(tmp_path)
    for corpus in (illustration().key, *illustration().systems):
        corefviz.write(corpus, f"{corpus.name}.conll")
    text = Path("eager.conll").read_text("utf-8")
    for name, content in {
        "unclosed": text.replace("Moreau\t0)", "Moreau\t-"),
        "short": "# The last crossing\n[A fox] slept beneath frozen bushes.",
        "other": "# another\n[A fox] slept beneath frozen bushes.",
        "empty": "",
    }.items():
        Path(f"{name}.conll").write_text(content, "utf-8")

    def run_line(line):
        return main(line.split()), *capsys.readouterr()

    return run_line


def test_score_json_has_the_agreed_shape(run):
    status, output, messages = run("score key.conll hasty.conll key.conll --json")
    result = json.loads(output)
    hasty, key = result["systems"]
    assert (status, messages) == (0, "")
    assert result["signature"] == f"corefviz:{corefviz.__version__}|singletons:keep|{EXACT}|{KEY}"
    assert (hasty["name"], key["mela"]) == ("hasty", {"f1": 1})
    assert hasty["muc"] == pytest.approx({"recall": 9 / 12, "precision": 9 / 10, "f1": 9 / 11})


def test_score_prints_each_document_on_request(run):
    _, output, _ = run("score key.conll --per-document hasty.conll --singletons drop")
    assert "The last crossing  81.82" in output
    assert output.endswith(f"singletons:drop|{EXACT}|{KEY}\n")


def test_merge_writes_the_ensemble_and_compares_it(run):
    status, output, messages = run(f"merge {SYSTEMS} --method paper -o out.conll --key key.conll")
    assert status == 0
    assert corefviz.read("out.conll").documents == illustration().key.documents
    assert "lone mentions removed: 1, nested mentions removed: 1" in output
    assert "MELA better than eager alone" in output
    assert "Merging: 100%" in messages


def test_merge_says_when_the_ensemble_is_worse(run):
    _, output, _ = run(f"merge {SYSTEMS} --method paper -o out --key key.conll --threshold 5")
    assert "worse than eager" in output


def test_merge_can_write_to_standard_output(run):
    _, output, messages = run(f"merge {SYSTEMS} --method paper -o -")
    run(f"merge {SYSTEMS} --method paper -o out")
    assert output == Path("out").read_text("utf-8")
    assert "merges: 14" in messages


def test_merge_passes_on_every_setting(run):
    settings = {"metric": "muc", "votes": "fresh", "threshold": -1, "up": 3, "down": -2}
    settings |= {"lone": "keep", "nested": "keep", "singletons": "drop"}
    flags = " ".join(f"--{name} {value}" for name, value in settings.items())
    _, output, _ = run(f"merge {SYSTEMS} -o out --weights 1,0.5,2 {flags}")
    expected = corefviz.merge(SYSTEMS.split(), weights=(1, 0.5, 2), **settings)
    assert corefviz.read("out").documents == expected.documents
    assert all(f"{name}:{value}" in output for name, value in settings.items())


@pytest.mark.parametrize(
    "command", ["score careful.conll", "merge -o out careful.conll", "serve careful.conll"]
)
@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("unclosed.conll", "line 2: '(0' opens a mention that is never closed"),
        ("short.conll", "is another text"),
        ("other.conll", "no document in common"),
        ("empty.conll", "the file is empty"),
        ("absent.conll", "No such file"),
    ],
)
def test_bad_input_is_refused_with_its_name_and_cause(run, command, file, cause):
    status, output, messages = run(f"{command} {file}")
    assert (status, output) == (1, "")
    assert file in messages
    assert cause in messages
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("merge eager.conll -o out", "at least two systems, and only eager.conll was given"),
        ("serve --key empty.conll", "the file is empty"),
        ("serve --port 70000", "between 1 and 65535"),
        (f"merge {SYSTEMS} -o out --weights 1,2", "3 systems but 2 weights"),
        (f"merge {SYSTEMS} -o out --weights 1,-1,1", "weights must lie between"),
        (f"merge {SYSTEMS} -o out --down 1", "the down vote 0 or below"),
        (f"merge {SYSTEMS} -o out --threshold nan", "finite"),
        (f"merge {SYSTEMS} -o eager.conll", "would change the input eager.conll"),
        (f"merge {SYSTEMS} -o nowhere/out", "there is no folder nowhere"),
    ],
)
def test_bad_requests_are_refused(run, line, cause):
    status, output, messages = run(line)
    assert (status, output) == (1, "")
    assert cause in messages


def test_a_taken_port_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "corefviz", "--no-browser", "--port", port]
        result = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert result.returncode == 1
    assert result.stderr.startswith(f"corefviz: port {port} is in use")


def test_scoring_loads_no_heavy_library():
    check = "import sys, corefviz.cli.main, corefviz.cli.score; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert {"numpy", "pandas", "plotly", "ipywidgets"}.isdisjoint(loaded)


@pytest.mark.parametrize("command", _COMMANDS)
def test_every_command_has_its_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: corefviz {command}")
