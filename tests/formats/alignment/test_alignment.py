"""Matching documents, lists of spans, the load report and the limits."""

import json

import numpy as np
import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.formats.alignment import align
from corefviz.formats.files.corpora import read_corpus
from corefviz.formats.parsing import limits
from corefviz.model import Corpus, Document
from tests.data import SAMPLES

CASES = SAMPLES / "cases"
CONLLU_ROW = "1\ta\t_\t_\t_\t_\t_\t_\t_\tEntity={}\n\n"
KEY = [[(0, 0), (2, 2), (4, 5)], [(1, 1)]]
RESPONSE = [[(0, 0), (2, 2)], [(1, 1), (4, 5)]]


def named(*names):
    """Names are strings, or pairs of a name and a part."""
    pairs = [(name, 0) if isinstance(name, str) else name for name in names]
    return Corpus("c", [Document(name, [""], part=part) for name, part in pairs])


@pytest.mark.parametrize(
    ("key", "system"),
    [
        (["a", "b"], ["out/a.txt", "C:\\runs\\b.conll"]),
        (["nw.a", "nw.b"], ["nw.a.v4_gold_conll", "nw.b.TXT"]),
        (["nw.a", "nw.b"], ["nw.a_0", "nw.b_0"]),
        (["a"], ["a.txt.out"]),
        (["a.txt"], ["a.txt_0"]),
        (["St.Louis", "St.Paul"], ["St.Louis.txt", "St.Paul.txt"]),
        ([("bc/x_0000", 0), ("bc/x_0000", 1)], ["bc/x_0000_0", "bc/x_0000_1"]),
        ([("a", 0), ("a", 12)], ["a_part_000", "a; part 12"]),
        (["doc_1", "doc_2"], ["doc_1_0", "doc_2_0"]),
        (["a/x", "b/x"], ["out/a/x.txt", "out/b/x.txt"]),
        (["x.txt", "x.md"], ["out/x.txt", "out/x.md"]),
        (["a", "a.txt"], ["a", "a.txt"]),
        (["caf\u00e9"], ["cafe\u0301"]),
    ],
)
def test_documents_match_under_other_spellings_without_a_warning(key, system):
    key, system = named(*key), named(*system)
    alignment = align([Corpus("s", system.documents[::-1])], key)
    assert alignment.notes == ()
    pairs = {(document.labels[0], document.text.label) for document in alignment.documents}
    assert pairs == {(k.label, s.label) for k, s in zip(key, system, strict=True)}


@pytest.mark.parametrize(
    ("key", "system"),
    [
        (["a/x", "b/x"], ["x"]),
        (["x"], ["x.txt", "x.md"]),
        (["a"], ["a_1"]),
        (["a", "b"], ["untitled"]),
    ],
)
def test_an_ambiguous_name_or_another_part_matches_nothing(key, system):
    with pytest.raises(corefviz.CorefError, match="no document in common"):
        align([named(*system)], named(*key))


def test_a_file_with_an_unnamed_document_matches_by_the_files_name(tmp_path):
    (tmp_path / "b.txt").write_text("[w]")
    alignment = align([read_corpus(tmp_path / "b.txt")], named("a", "b"))
    assert [d.labels[0] for d in alignment.documents if d.present[0]] == ["b"]


@pytest.mark.parametrize(
    ("words", "starts", "place"),
    [
        (["[WORD]"] * 4, (0, 2), "in sentence 2, from token 2, which has 2 tokens against 3"),
        ("____", (0,), "at token 4, where the shorter ends"),
        ([""] * 4, (0, 1), "in sentence 1, from token 0, which has 1 tokens against 2"),
    ],
)
def test_different_lengths_without_words_are_refused_where_they_part(words, starts, place):
    key = Corpus("key", [Document("d", "abcde", (), (0, 2))])
    with pytest.raises(corefviz.CorefError, match=f"document d has 4 .* they part {place}"):
        align([Corpus("s", [Document("d", words, (), starts)])], key)


def test_lists_of_spans_stand_for_a_key_a_system_or_several():
    def recalls(key, systems):
        return corefviz.score(key, systems).xs("muc", level="metric")["recall"].to_dict()

    text = Corpus("key", [Document("story", "abcdefgh", KEY)])
    assert recalls(KEY, RESPONSE) == recalls(text, np.array(RESPONSE)) == {"system 1": 0.5}
    assert recalls(KEY, [[], RESPONSE, text]) == {"system 1": 0, "system 2": 0.5, "key": 1}
    assert recalls({"a": KEY, "b": KEY}, {"b": KEY, "a": RESPONSE}) == {"system 1": 0.75}
    assert recalls(KEY, corefviz.read([set(e) for e in KEY], name="x")) == {"x": 1}
    [merged] = corefviz.merge([RESPONSE, RESPONSE, [[(0, 0), (9, 9)]]], lone="keep")
    assert merged.entities == (((0, 0), (2, 2), (9, 9)), ((1, 1), (4, 5)))


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ([[(0, 0), (8, 8)]], "ends at token 8, but only 8 tokens in key"),
        ([(0, 0), (1, 1)], "system 1: in document untitled, the span 0 is not two token numbers"),
        ([[(2, 1)]], "holds no token"),
        (7, "is not a list of entities"),
    ],
)
def test_wrong_lists_are_refused(system, message):
    with pytest.raises(corefviz.CorefError, match=message):
        corefviz.score(Corpus("key", [Document("story", "abcdefgh", KEY)]), system)


@pytest.fixture
def untidy(tmp_path):
    """A folder with a stray cell in each of its seven files, and a key that has six of them."""
    (tmp_path / "out").mkdir()
    for number in range(7):
        (tmp_path / "out" / f"{number}").write_text(f"#begin document d{number}\na\t(1)\nb\tO")
    records = ({"doc_key": f"d{number}_0", "clusters": [[[0, 1]]]} for number in range(6))
    (tmp_path / "key").write_text("\n".join(map(json.dumps, records)))
    return str(tmp_path / "out"), str(tmp_path / "key")


def test_the_load_report_has_every_file_and_every_repair(untidy):
    system, key = untidy
    report = corefviz.check(system, key=key)
    assert report.files.iloc[0].tolist() == ["key", True, key, "jsonlines", 6, 12, 6, 6]
    assert report.files["format"].tolist()[1:] == ["CoNLL-2012"] * 7
    assert report.repairs["kind"].tolist() == ["stray text"] * 7 + ["missing from the key"]
    assert report.repairs.loc[6, ["source", "line"]].tolist() == [f"{system}/6", 3]
    assert report.renamings["message"][0] == "document d0 is taken for d0_0"


def test_a_repair_that_recurs_on_one_line_is_reported_once(tmp_path):
    (tmp_path / "x").write_text("#begin document d\na\t(1)|(1)|(1)")
    assert corefviz.check(tmp_path / "x").repairs["kind"].tolist() == ["repeated span"]


def test_check_summarises_unless_asked_for_all(untidy, capsys):
    system, key = untidy
    assert main(["check", system, "--key", key]) == 0
    summary = capsys.readouterr().out
    assert (summary.count("line 3: the last cell"), summary.count("2 files: 2 more")) == (5, 1)
    assert "document d6 is missing" in summary
    main(["check", system, "--all"])
    assert capsys.readouterr().out.count("line 3: the last cell") == 7


def nested(depth):
    return {
        "conll": "#begin document d\n" + "a\t(1\n" * depth + "a\t1)\n" * depth,
        "conllu": "".join(CONLLU_ROW.format(b) for b in ["(e"] * depth + ["e)"] * depth),
        "jsonlines": json.dumps({"clusters": [[[0, end] for end in range(depth)]]}),
        "markup": "[a " * depth + "]" * depth,
    }


def flat(count):
    return {
        "conll": "#begin document d\n" + "a\t(1)\n" * count,
        "conllu": CONLLU_ROW.format("(e)") * count,
        "jsonlines": json.dumps({"clusters": [[[at, at] for at in range(count)]]}),
        "markup": "[a] " * count,
    }


@pytest.mark.parametrize("name", flat(0))
@pytest.mark.parametrize(
    ("make", "limit", "message"),
    [(nested, "MOST_NESTING", "nest deeper"), (flat, "MOST_MENTIONS", "limit of 9 mentions")],
)
def test_each_format_reads_up_to_a_limit_and_refuses_more(
    name, make, limit, message, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, limit, 9)
    (tmp_path / "x").write_text(make(9)[name])
    assert len(corefviz.read(tmp_path / "x").documents[0].mentions) == 9
    (tmp_path / "x").write_text(make(10)[name])
    with pytest.raises(corefviz.CorefError, match=rf"x, line \d+: .*{message}"):
        corefviz.read(tmp_path / "x")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "x").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(corefviz.CorefError, match="larger than the limit of 250 MB"):
        corefviz.read(tmp_path / "x")


@pytest.mark.slow
def test_every_real_file_loads_far_below_the_limits(data):
    files = [
        file
        for file in sorted(data.rglob("*"))
        if file.is_file() and file.suffix not in (".md", ".json") and file.stem != "LICENSE"
    ]
    assert len(files) > 250
    for file in files:
        assert file.stat().st_size < limits.MOST_BYTES / 8
        for document in read_corpus(file):
            assert len(document.mentions) < limits.MOST_MENTIONS / 8
            assert limits.deepest(document.mentions)[0] < limits.MOST_NESTING / 8


def test_real_dialects_line_up(data):
    dialects = data / "dialects"
    both = align(
        [read_corpus(dialects / "ontogum-no-name.conll")],
        read_corpus(dialects / "gum-labelled-ids.conll"),
    )
    assert [document.labels for document in both.documents] == [("GUM_news_iodine", "untitled")]
    [nasa] = read_corpus(dialects / "spanbert-wordpieces.jsonlines")
    assert nasa.words[:3] == ("NASA", "celebrates", "30th")
    assert [nasa.text(span) for span in nasa.entities[0][:3]] == ["NASA"] * 3
