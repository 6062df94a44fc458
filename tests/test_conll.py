import json
from pathlib import Path

import pytest
from hypothesis import given

import corefviz
from corefviz.cli.main import main
from corefviz.formats.conll import parse_conll
from corefviz.formats.conll_writer import fit_for_conll, format_conll
from corefviz.formats.mentions import Repairs
from tests.strategies import partitions

CASES = Path(__file__).parent / "samples" / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
CLEAN = CASES / "clean" / "key.conll"


def parse(*rows):
    repairs = Repairs("file")
    [document] = parse_conll("\n".join(["#begin document (d); part 000", *rows]), "", repairs)
    return document, repairs.notes()


def corpus_of(entities, words="abcdefghijklmnopqr"):
    return corefviz.Corpus("c", [corefviz.Document("d", tuple(words), entities, (0, 5), part=2)])


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir() if path.is_dir()))
def test_files_as_people_have_them(case, capsys):
    expected = EXPECTED[case]
    status = main(["score", *map(str, sorted((CASES / case).iterdir())), "--json"])
    output, messages = capsys.readouterr()
    assert status == (expected["f1"] is None)
    assert bool(messages) == bool(expected["message_names"])
    assert all(name in messages for name in expected["message_names"])
    for metric, f1 in (expected["f1"] or {}).items():
        assert json.loads(output)["systems"][0][metric]["f1"] == pytest.approx(f1, abs=1e-6)


@pytest.mark.parametrize(
    "rows",
    [
        ("d\t0\t0\tA\t(1\t", "d\t0\t1\t(\t-\t", "d\t0\t2\tb\t1)\t"),
        ("d\t0\t0\tA\t(1\t\t", "d\t0\t1\t(", "d\t0\t2\tb   1)"),
        ("d 0 0 A DT (NP* (1 ", "  d 0 1 ( X * -", "# a comment", "d 0 2 b NN *) 1)"),
        ("d\t0\t0\tA\t(NP*\t(1", "d\t0\t1\t(\t*)\t", "d\t0\t2\tb\t*\t1)"),
        ("1\tA\t(person-1", "2\t(\t_", "3\tb\tperson-1)"),
        ("A\t(1", "(\t-", "b\t1)"),
        ("1\tA\t(person-1-Ann\t", "2\t(\t_\t", "3\tb\tperson-1-Ann)\t"),
        ("d 0 A (1", "d 1 ( -", "d 2 b 1)"),
    ],
)
def test_layouts(rows):
    document, notes = parse(*rows)
    assert (document.words, document.entities, notes) == (("A", "(", "b"), (((0, 2),),), [])


@pytest.mark.parametrize("columns", ["", "7\t", "d 0 7 "])
def test_a_response_may_have_no_words(columns):
    document, _ = parse(*(columns + cell for cell in ("(1", "-", "1)")))
    assert (document.words, document.entities) == (("", "", ""), (((0, 2),),))


def test_a_repeated_span_stays_with_the_id_that_appears_first():
    document, [note] = parse("a\t(7)", "b\t(3)|(7)", "c\t(3)")
    assert document.entities == (((0, 0), (1, 1)), ((2, 2),))
    assert "file, line 3: document d repeats" in note


def test_many_repairs_of_one_kind_are_summarised_and_hide_no_other():
    _, notes = parse(*["a\tO"] * 50, "b\t(1)|(1)")
    assert "45 more" in notes[5]
    assert "repeats" in notes[6]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (("a\t-", "b\t(1", "c\t-"), r"line 3: '\(1' opens a mention that is never closed"),
        (("a\t(1", "b\t2)"), r"line 3: '2\)' closes a mention that was never opened"),
        (("d,0,0,a,(1)", "d,0,1,b,-"), "line 2: columns must be separated by tabs or spaces"),
        (("d 0 0 a -", "A title", "d 0 1 b -"), "line 3: this row has too few columns"),
        (("a\t(", "b\t)"), "line 2: the last cell"),
        (("a\t-", "#end document", "b\t-"), "line 4: text outside any document"),
        (("a\t-", "#begin document (d); part 0"), "line 3: a document named d already began"),
    ],
)
def test_mistakes_are_named_with_their_place(rows, message):
    with pytest.raises(corefviz.CorefError, match=f"file, {message}"):
        parse(*rows)


def test_another_encoding_is_refused_at_its_line(tmp_path):
    (tmp_path / "old.conll").write_text(CLEAN.read_text("utf-8"), "latin-1")
    with pytest.raises(corefviz.CorefError, match=r"old\.conll, line 39: this is not UTF-8"):
        corefviz.read(tmp_path / "old.conll")


def test_a_folder_is_read_whole_except_for_hidden_files(tmp_path):
    for document in corefviz.read(CLEAN):
        corefviz.write(corefviz.Corpus("", [document]), tmp_path / f"{document.name}.txt")
    (tmp_path / ".DS_Store").write_bytes(b"\xff")
    assert set(corefviz.read(tmp_path)) == set(corefviz.read(CLEAN))


@given(partitions(1, 1, most_mentions=20))
def test_what_is_written_reads_back_equal_or_is_reported(systems):
    corpus = corpus_of(systems[0])
    fitted = fit_for_conll(corpus)
    assert parse_conll(format_conll(fitted), "", Repairs("")) == list(fitted)
    assert (fitted == corpus) == (not fitted.notes)


def test_crossing_mentions_of_one_entity_are_reported_not_mangled(tmp_path):
    with pytest.warns(corefviz.CorefWarning, match=r"tokens 1-3 \('b c d'\) are left out"):
        corefviz.write(corpus_of([[(0, 2), (1, 3)], [(2, 4)]]), tmp_path / "out")
    assert corefviz.read(tmp_path / "out")["d (part 2)"].entities == (((0, 2),), ((2, 4),))


def test_writing_keeps_the_header_and_the_other_columns():
    rows = ["d  0  0  It  PRP  (NP*)  (0)", "d  0  1  is  VBZ  *  -"]
    document, _ = parse(*rows)
    assert format_conll(corefviz.Corpus("", [document])).splitlines()[1:3] == rows


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(path, *_, **__):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    (tmp_path / "out").write_text("old")
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(corefviz.CorefError, match="out: cannot write it: No space"):
        corefviz.write(corpus_of([]), tmp_path / "out")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_litbank_is_read_whole(data):
    corpus = corefviz.read(data / "litbank")
    assert len(corpus) == 100
    assert sum(len(document.words) for document in corpus) == 210_532
    assert sum(len(document.mentions) for document in corpus) == 29_103
