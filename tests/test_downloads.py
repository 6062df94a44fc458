import shutil
from pathlib import Path

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.datasets.corpora import CORPORA
from tests.mirror import mirror_of

FIRST, SECOND, *_ = CORPORA["litbank"].checksums


@pytest.fixture
def mirror(data):
    with mirror_of(data) as served:
        yield served


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFVIZ_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # Spares the pauses between attempts.
    monkeypatch.setattr("pooch.core.time.sleep", lambda _: None)
    return tmp_path / "cache"


@pytest.fixture
def run(capsys):
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_download_shows_its_terms_and_its_name_then_works_as_a_path(run, mirror, data):
    assert "run: corefviz data get gum" in run("score gum/test gum/test")[2]
    assert run("data")[1].count("Not downloaded") == 2
    status, output, messages = run(f"data get gum --from {mirror.url}")
    assert (status, len(mirror.requests)) == (0, 108)
    assert all(words in output for words in ("CC BY 4.0", "Zeldes", "gum/train"))
    assert "108/108" in messages
    assert corefviz.read("gum/test") == corefviz.read(data / "gum" / "test")
    assert run(f"score gum/test {data}/gum-systems/test/key.conll")[1].count("100.00") == 22
    assert run("data")[1].count("Not downloaded") == 1


def test_the_cache_is_used_and_mended(mirror):
    folder = corefviz.download("litbank", source=mirror.url, progress=False)
    (folder / SECOND).write_text("damaged")
    corefviz.download("litbank", source=mirror.url, progress=False)
    assert mirror.requests[100:] == [SECOND]


def test_a_connection_that_is_cut_once_is_tried_again(mirror):
    mirror.faults[SECOND] = ["cut"]
    corefviz.download("litbank", source=mirror.url, progress=False)
    assert mirror.requests[:3] == [FIRST, SECOND, SECOND]
    assert CORPORA["litbank"].is_downloaded


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("cut", "the connection was cut"), ("altered", "wrong checksum"), ("absent", "answered 404")],
)
def test_a_failed_download_keeps_no_bad_file_and_resumes(run, mirror, cache, fault, cause):
    mirror.faults[SECOND] = [fault] * 3
    status, _, messages = run(f"data get litbank --from {mirror.url}")
    assert status == 1
    assert SECOND in messages
    assert cause in messages
    assert [file.name for file in (cache / "litbank").iterdir()] == [FIRST]
    with pytest.raises(corefviz.CorefError, match="corefviz data get litbank"):
        corefviz.read("litbank")
    assert run(f"data get litbank --from {mirror.url}")[0] == 0
    assert mirror.requests.count(FIRST) == 1


def test_offline_the_message_leads_to_a_local_copy_which_works(run, data):
    with mirror_of(data) as stopped:
        pass
    status, _, messages = run(f"data get gum --from {stopped.url}")
    assert status == 1
    assert "corefviz data get gum --from FOLDER" in messages
    Path("clone/dep").mkdir(parents=True)
    assert "108 of the 108 files of GUM are not in it" in run("data get gum --from clone")[2]
    for file in (data / "gum").rglob("*.conllu"):
        shutil.copy(file, "clone/dep")
    assert run("data get gum --from clone")[0] == 0
    assert len(corefviz.read("gum/dev")) == 12


def test_a_file_of_the_same_name_wins():
    Path("gum").write_text("[Mine]")
    assert corefviz.read("gum").documents[0].words == ("Mine",)


def test_the_addresses_are_those_of_the_pinned_commits():
    assert CORPORA["gum"].url("dev/GUM_bio_byron.conllu") == (
        "https://raw.githubusercontent.com/amir-zeldes/gum/"
        "72ce5ac14978a324c2fd18d49484e65292cbe316/dep/GUM_bio_byron.conllu"
    )


@pytest.mark.parametrize("line", ["data get", "data get ontonotes"])
def test_an_unknown_corpus_is_refused_with_the_known_ones(run, line):
    status, _, messages = run(line)
    assert (status, "litbank" in messages) == (1, True)
