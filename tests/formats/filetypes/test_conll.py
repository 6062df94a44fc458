import csv
import json

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.formats.filetypes.conll.reader import parse_conll
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.mentions import Repairs
from corefviz.model import ROOT, Layers, summarise
from tests.data import SAMPLES

CASES = SAMPLES / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
CLEAN = CASES / "clean" / "key.conll"


def parse(*rows):
    repairs = Repairs("file")
    [document] = parse_conll(
        InputFile("\n".join(["#begin document (d); part 000", *rows]), "", repairs)
    )
    return document, list(summarise(repairs.made))


@pytest.mark.parametrize("case", sorted(EXPECTED))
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
        ("1\tA\t(set_1\t", "2\t(\t_\t", "3\tb\tset_1)\t"),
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


def test_a_row_without_a_number_among_numbered_ones_is_pointed_out():
    _, [note] = parse("Test report", "1 a (1)", "2 b _")
    assert "line 2: this row lacks the token's number; it is read as the word 'report'" in note


def test_many_repairs_of_one_kind_are_summarised_and_hide_no_other():
    _, notes = parse(*["a\tO"] * 50, "b\t(1)|(1)")
    assert "45 more" in notes[5]
    assert "repeats" in notes[6]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (("a\t-", "b\t(1", "c\t-"), r"line 3: '\(1' opens a mention that is never closed"),
        (("a\t(1", "b\t2)"), r"line 3: '2\)' closes a mention that was never opened"),
        (("d/0/0/a/(1)", "d/0/1/b/-"), "line 2: columns must be separated by tabs or spaces"),
        (("d 0 0 a -", "A title", "d 0 1 b -"), "line 3: this row has too few columns"),
        (("a\t(", "b\t)"), "line 2: the last cell"),
        (("a\t-", "#end document", "b\t-"), "line 4: text outside any document"),
        (
            ("a\t-", "#begin document (d); part 0", "a\t-"),
            "line 3: a document named d already began",
        ),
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
    for hidden in (".DS_Store", "Thumbs.db", "desktop.ini", "Icon\r"):
        (tmp_path / hidden).write_bytes(b"\xff")
    assert set(corefviz.read(tmp_path)) == set(corefviz.read(CLEAN))


def test_litbank_is_read_whole(data):
    corpus = corefviz.read(data / "litbank")
    assert len(corpus) == 100
    assert sum(len(document.words) for document in corpus) == 210_532
    assert sum(len(document.mentions) for document in corpus) == 29_103


def test_semeval_gives_its_gold_or_else_its_predicted_layers():
    document, _ = parse(
        "1\tShe\t_\tshe\tPRP\tNN\t_\t_\t2\t0\tSBJ\t_\t_\t_\t_\t_\t(1)",
        "2\tran\t_\trun\tVBD\tNN\t_\t_\t0\t1\tROOT\t_\t_\t_\t_\t_\t_",
    )
    assert document.layers == Layers(
        lemmas=("she", "run"), tags=("PRP", "VBD"), heads=(1, ROOT), relations=("SBJ", "ROOT")
    )


def test_words_that_are_numbers_are_not_taken_for_the_tokens_numbers():
    document, _ = parse("1\t1984\t1984\t(1)", "2\t7\t7\t_", "3\t12\t12\t(1)")
    assert document.words == ("1984", "7", "12")


def test_a_document_in_two_files_of_a_folder_is_refused_with_both(tmp_path):
    for name in ("x.auto", "x.gold"):
        (tmp_path / name).write_bytes(CLEAN.read_bytes())
    with pytest.raises(corefviz.CorefError, match=r"the work of x\.auto and x\.gold; give one"):
        corefviz.read(tmp_path)


@pytest.mark.parametrize("start", ["", "#12\t0\t0\t"])
def test_a_row_that_starts_with_a_hash_is_no_comment(start):
    rows = [f"{start}#MeToo\t(0)", "#a remark", "# another (1)", f"{start}#\t-", f"{start}it\t(0)"]
    document, _ = parse(*rows)
    assert (document.words, document.entities) == (("#MeToo", "#", "it"), (((0, 0), (2, 2)),))


def named_rows(name, gap=" ", cells=("(0)", "-", "(person-1", "person-1)", "(0)")):
    words = zip(["Al", "hid", "the", "hat", "himself"], cells, strict=True)
    return [gap.join([name, "0", str(at), word, cell]) for at, (word, cell) in enumerate(words)]


@pytest.mark.parametrize("gap", [" ", "\t"])
@pytest.mark.parametrize("header", ["({}); part 000", "{}", "(other); part 000", ""])
@pytest.mark.parametrize("name", ["# 1 draft.txt", "# draft", "#", "#2", "## notes (old)"])
def test_rows_whose_document_name_begins_with_a_hash(name, header, gap):
    lines = [f"#begin document {header.format(name)}", "# by hand", *named_rows(name, gap)]
    repairs = Repairs("file")
    [document] = parse_conll(InputFile("\n".join(lines), "d", repairs))
    assert (document.words[0], repairs.made) == ("Al", [])
    assert document.entities == (((0, 0), (4, 4)), ((2, 3),))


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", ["# 1 draft", "#2", "my draft"])
def test_such_names_in_rows_that_a_spreadsheet_saved(name, separator):
    assert parse(*named_rows(name, separator)) == parse(*named_rows("d"))


def test_such_rows_are_read_among_others_but_not_rows_that_are_commented_out():
    assert len(parse(*named_rows("d", "\t"), "", *named_rows("# e", "\t"))[0].words) == 10
    assert len(parse(*named_rows("d"), "", *named_rows("# d"))[0].words) == 5
    assert len(parse("# step 1 of 2", "# step 2 of 2", *named_rows("d"))[0].words) == 5


def test_files_that_were_joined_with_their_byte_order_marks(tmp_path):
    (tmp_path / "x").write_text(CLEAN.read_text("utf-8").replace("#begin", "\ufeff#begin"), "utf-8")
    assert corefviz.read(tmp_path / "x").documents == corefviz.read(CLEAN).documents


def test_linked_folders_are_read_once_and_a_stray_log_is_pointed_out(tmp_path):
    for folder in ("out", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "elsewhere" / "key").write_bytes(CLEAN.read_bytes())
    (tmp_path / "elsewhere" / "back").symlink_to(tmp_path / "out")
    (tmp_path / "out" / "linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "out" / "run.log").write_text("loss 0.3 [epoch 1]")
    with pytest.warns(corefviz.CorefWarning, match="run.log: read as inline markup"):
        assert [d.name for d in corefviz.read(tmp_path / "out")] == ["harbour", "cafe", "run"]


@pytest.mark.parametrize("number", ["", "{}\t", "d 0 {} "])
@pytest.mark.parametrize("blanks", [("-", "arg0"), ("arg0", "tmp"), ("*", "*")])
def test_stray_cells_do_not_turn_brackets_into_words(number, blanks):
    cells = ["(1", blanks[0], "1)", blanks[1], "(1)"]
    document, notes = parse(*(number.format(at) + cell for at, cell in enumerate(cells, 1)))
    assert (set(document.words), document.entities) == ({""}, (((0, 2), (4, 4)),))
    assert "line 5: the last cell" in notes[-1]


FRENCH = """\
#begin document (port); part 000
1-2\tAu\t_\t_\t_\t_\t_\t_\t_\t_\t_
1\tÀ\tà\tADP\t_\t_\t3\tcase\t_\t_\t_
2\tle\tle\tDET\t_\t_\t3\tdet\t_\t_\t(0
3\tport\tport\tNOUN\t_\t_\t0\troot\t_\t_\t0)

1-2\tDuquel\t_\t_\t_\t_\t_\t_\t_\t_\t_
1\tDe\tde\tADP\t_\t_\t2\tcase\t_\t_\t_
2\tlequel\tlequel\tPRON\t_\t_\t0\troot\t_\t_\t(0)

#end document port
"""


def test_a_multiword_token_is_no_word_and_is_written_back(tmp_path):
    (tmp_path / "in").write_text(FRENCH, "utf-8")
    [document] = corpus = corefviz.read(tmp_path / "in")
    assert document.words == ("À", "le", "port", "De", "lequel")
    assert (document.entities, document.sentence_starts) == ((((1, 2), (4, 4)),), (0, 3))
    assert document.layers.heads == (2, 2, ROOT, 4, ROOT)
    assert document.layers.universal_tags[-1] == "PRON"
    corefviz.write(corpus, tmp_path / "out.conll")
    assert (tmp_path / "out.conll").read_text("utf-8") == FRENCH


def test_brackets_on_a_multiword_token_take_in_its_words():
    document, notes = parse("d 0 0 a (1)", "d 0 1-2 bc (1)", "d 0 1 b -", "d 0 2 c (2)")
    assert (document.entities, notes) == ((((0, 0), (1, 2)), ((2, 2),)), [])


@pytest.mark.parametrize("start", ["{}\t", "d 0 {} w{} "])
def test_a_remark_after_the_brackets_costs_no_mention(start):
    cells = ["(1", "1)", "-", "(1)" + start[-1] + "check this", "-"]
    document, [note] = parse(*(start.format(at, at) + cell for at, cell in enumerate(cells, 1)))
    assert document.entities == (((0, 1), (3, 3)),)
    assert "line 5" in note


def test_a_row_of_headings_is_no_word():
    document, [note] = parse("ID\tFORM\tCOREF", "1\tJo\t(1)", "2\tran\t-", "", "1\tShe\t(1)")
    assert document == corefviz.Document("d", ["Jo", "ran", "She"], [[(0, 0), (2, 2)]], (2,))
    assert "line 2: this row names the columns" in note


@pytest.mark.parametrize("ids", ["1-{}", "s1_{}", "t{}", "2\t0\t2_4ecb.xml\t0\t{}0"])
def test_a_tokens_id_is_no_word(ids):
    words = ("Jo", "knew", "her", "way")
    document, notes = parse(*(f"{ids.format(at)}\t{word}\t(1)" for at, word in enumerate(words, 1)))
    assert (document.words, notes) == (words, [])


def test_ids_of_topics_and_sentences_may_come_before_the_word():
    rows = [(0, 411, "Ice", "(7)"), (0, 412, "fell", "-"), (0, 413, ".", "-")]
    rows += [(3, 460, "It", "(7)"), (3, 461, "melted", "-"), (3, 462, ".", "-")]
    document, notes = parse(*("2\t2_0\t2_4ecb.xml\t{}\t{}\t{}\tTrue\t{}".format(*r) for r in rows))
    assert document.words == ("Ice", "fell", ".", "It", "melted", ".")
    assert (document.entities, document.sentence_starts) == ((((0, 0), (3, 3)),), (0, 3))
    assert notes == []


def test_a_name_on_every_row_is_no_word():
    document, _ = parse(*(f"news/all\t{cell}" for cell in ("(1)", "-", "-", "(1)", "-")))
    assert (set(document.words), document.entities) == ({""}, (((0, 0), (3, 3)),))


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", "\t,;")
def test_cells_as_a_spreadsheet_saves_them(separator, quoting, tmp_path):
    rows = [["#begin document (a, b); part 000", "", ""], [0, '"', "-"], [1, "Jo", "(1)"]]
    rows += [["", "", ""], [0, ",", "-"], [1, '5"', "(1)"], ["#end document", "", ""]]
    with (tmp_path / "sheet").open("w", newline="") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    [document] = corefviz.read(tmp_path / "sheet")
    assert document == corefviz.Document("a, b", ['"', "Jo", ",", '5"'], [[(1, 1), (3, 3)]], (2,))


@pytest.mark.parametrize("words", [('"', '"a,b"', '"'), ('"so"', '""', "b")])
@pytest.mark.parametrize("gap", " \t")
def test_the_texts_own_quotation_marks_stay(words, gap):
    document, _ = parse(*(gap.join([str(at), w, w, "-"]) for at, w in enumerate(words)))
    assert document.words == words


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("B-1", "O", "B-1"), "line 2: no mention was found, but 2 last cells .* 'B-1'"),
        (("-", "[1]", "[1]"), "line 3: no mention was found"),
        (("4", "0", "4"), "line 2: no mention was found"),
        (("(1)\t-", "-\t-", "(1)\t-"), r"line 2: .* an earlier column holds '\(1\)'"),
        (("(1)\t(1)", "-\t-", "(1)\t(2)"), "line 2: no link was found, but an earlier column"),
        (("(1)", "ref=1", "ref=1"), "line 3: no link was found, but 2 last cells"),
        (("(1:0.9)", "-", "(1:0.7)"), "line 4: no link was found, .* more than the id"),
        (("-1", "-2", "(3)"), r"line 2: .* a spreadsheet makes of \(1\)"),
        (("(1", "1)", "-", "-1"), r"line 5: .* a spreadsheet makes of \(1\)"),
        (("B-1\t-", "O\t-", "B-1\t-"), "line 2: .* an earlier column holds 'B-1'"),
    ],
)
@pytest.mark.parametrize("start", ["{at}\t", "{word}\t", "d\t0\t{at}\t{word}\t"])
def test_annotation_that_would_be_missed_is_refused(start, cells, message):
    with pytest.raises(corefviz.CorefError, match=message):
        parse(*(start.format(at=at, word="abcd"[at]) + cell for at, cell in enumerate(cells)))


def test_brackets_that_are_joined_to_the_words_are_refused():
    with pytest.raises(corefviz.CorefError, match=r"line 2: no mention .* the word 'Jo\|\(1\)'"):
        parse("1\tJo|(1)", "2\tknew", "3\ther|(1)")


@pytest.mark.parametrize("cells", [("-",) * 3, ("none",) * 3, ("-", "x", "-"), ("(1)", "(2)", "x")])
def test_a_response_may_truly_have_no_link(cells):
    document, _ = parse(*(f"d 0 {at} w{at} {cell}" for at, cell in enumerate(cells)))
    assert len(document.words) == 3
    assert len(document.entities) == sum("(" in cell for cell in cells)


def test_a_row_such_as_2_1_is_an_empty_node_and_is_written_back(tmp_path):
    rows = ["1 Ana (0)", "2 vino -", "", "0.1 _ (0)", "1 Trajo -", "2 pan (1", "2.1 _ 1)", "3 . -"]
    document, notes = parse(*rows)
    assert (document.words, notes) == (("Ana", "vino", "Trajo", "pan", "."), [])
    assert document.sentence_starts == (0, 2)
    assert [list(map(document.text, own)) for own in document.entities] == [["Ana", "∅"], ["pan ∅"]]
    with pytest.warns(corefviz.CorefWarning, match="cannot hold"):
        corefviz.write(corefviz.Corpus("c", [document]), tmp_path / "out")
    written = (tmp_path / "out").read_text().split("\n")[1:9]
    assert [row.split()[:2] for row in written] == [row.split()[:2] for row in rows]
    assert parse("1.1 Ana (0)", "1.2 vino -", "2.1 Ella (0)")[0].words == ("Ana", "vino", "Ella")
