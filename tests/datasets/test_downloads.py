import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.datasets.corpora import CORPORA
from corefviz.datasets.downloads import fetch_files
from corefviz.formats.files.reading import files_at
from tests.browser.drivers import wait_until
from tests.datasets.mirror import mirror_of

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
    monkeypatch.setattr("time.sleep", lambda _: None)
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


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "Sun, 06 Nov 1994 08:49:37 GMT"}, 0),
        ({"Retry-After": "Sun Nov  6 08:49:37 1994", "Date": "Sun, 06 Nov 1994 08:49:07 GMT"}, 30),
        ({"Retry-After": "soon"}, 1),
    ],
)
def test_a_busy_server_is_given_the_time_that_it_asks_for(mirror, monkeypatch, headers, seconds):
    monkeypatch.setattr("time.sleep", (waits := []).append)
    mirror.faults[FIRST] = [headers]
    assert next(fetch_files(CORPORA["litbank"], mirror.url, "")) == FIRST
    assert waits == [seconds]


@pytest.mark.parametrize(("seconds", "requests"), [(61, 1), (60, 6)])
def test_waiting_has_a_limit(run, mirror, seconds, requests):
    mirror.faults[FIRST] = [{"Retry-After": str(seconds)}] * 9
    status, _, messages = run(f"data get litbank --from {mirror.url}")
    assert (status, len(mirror.requests)) == (1, requests)
    assert f"asks for a wait of {seconds} s" in messages


@pytest.mark.skipif(os.name != "posix", reason="needs a umask")
def test_files_follow_the_umask_and_a_protected_one_stays(mirror, cache):
    before = os.umask(0o027)
    try:
        file = cache / "litbank" / next(fetch_files(CORPORA["litbank"], mirror.url, ""))
    finally:
        os.umask(before)
    assert file.stat().st_mode & 0o777 == 0o640
    file.write_text("mine")
    file.chmod(0o444)
    with pytest.raises(corefviz.CorefError, match="write-protected"):
        corefviz.download("litbank", source=mirror.url, progress=False)


def test_a_killed_download_resumes_and_leaves_a_folder_that_reads(run, mirror, cache):
    mirror.faults[SECOND] = ["stalled"]
    line = f"data get litbank --from {mirror.url}"
    with subprocess.Popen([sys.executable, "-m", "corefviz", *line.split()]) as process:
        wait_until(lambda: SECOND in mirror.requests or process.poll())
        process.kill()
    assert [file.name for file in (cache / "litbank").glob("[!.]*")] == [FIRST]
    assert run(line)[0] == 0
    assert [Path(file).name for file, _ in files_at(cache / "litbank")] == sorted(
        CORPORA["litbank"].checksums
    )


def test_a_download_leaves_the_other_files_in_its_folder(run, mirror, cache):
    (cache / "litbank").mkdir(parents=True)
    (notes := cache / "litbank" / "tmp_results").write_text("mine")
    assert run(f"data get litbank --from {mirror.url}")[0] == 0
    assert notes.read_text() == "mine"


def test_a_failure_of_tls_or_of_a_proxy_is_named(run, mirror, monkeypatch):
    line = f"data get litbank --from {mirror.url.replace('http', 'https')}"
    assert "no secure (TLS) connection" in run(line)[2]
    monkeypatch.setenv("no_proxy", "example.invalid")
    monkeypatch.setenv("https_proxy", mirror.url.replace("//", "//me:secret@"))
    messages = run(line)[2]
    assert ("check HTTPS_PROXY" in messages, "secret" in messages) == (True, False)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "absent.pem")
    assert "invalid path: absent.pem" in run(line)[2]


@pytest.mark.skipif(not shutil.which("openssl"), reason="making a certificate needs openssl")
def test_the_advice_on_an_untrusted_certificate_works(run, data, monkeypatch):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out own.pem -subj /CN=own"
    subprocess.run([*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("own.pem", "key.pem")
    with mirror_of(data, tls) as mirror:
        assert "REQUESTS_CA_BUNDLE" in run(f"data get litbank --from {mirror.url}")[2]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", "own.pem")
        assert next(fetch_files(CORPORA["litbank"], mirror.url, "")) == FIRST


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_offline_the_message_leads_to_a_local_copy_which_works(run, data, line_end):
    with mirror_of(data) as stopped:
        pass
    status, _, messages = run(f"data get gum --from {stopped.url}")
    assert status == 1
    assert "corefviz data get gum --from FOLDER" in messages
    Path("clone/dep").mkdir(parents=True)
    assert "108 of the 108 files of GUM are not in it" in run("data get gum --from clone")[2]
    for file in (data / "gum").rglob("*.conllu"):
        Path("clone/dep", file.name).write_bytes(file.read_bytes().replace(b"\n", line_end))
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
