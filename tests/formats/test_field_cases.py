"""Files in the shapes that bug reports show: each is read rightly, or refused by its name."""

import gzip
import io
import json
import pickle
import zipfile
from types import SimpleNamespace

import pytest

import corefviz
from corefviz.api.sources import read_all
from corefviz.formats.parsing import limits
from tests.data import DATA

TEXT = "Al saw Bo and he left"
WORDS = TEXT.split()
CASES = DATA.parent / "field-cases"

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")


@pytest.fixture
def read(tmp_path):
    def said(content, name="a", **beside):
        for file, own in {name: content, **{f"a.{k}": v for k, v in beside.items()}}.items():
            text = own if isinstance(own, str | bytes) else json.dumps(own)
            (tmp_path / file).write_bytes(text if isinstance(text, bytes) else text.encode())
        return entities_in(tmp_path / name)

    return said


def entities_in(path):
    [document] = corefviz.read(path)
    return [[document.text(span) for span in entity] for entity in document.entities]


def annotators_in(path):
    return [each.source for each in read_all(path)]


def conll(cells, name="d", words=WORDS):
    rows = (f"{name} 0 {at} {words[at]} - * {cell}" for at, cell in enumerate(cells.split()))
    return "\n".join([f"#begin document ({name}); part 000", *rows, "#end document"])


def conllu(cells, head="", words=WORDS):
    misc = [cell if cell == "_" else f"Entity={cell}" for cell in cells.split()]
    return head + "".join(
        "\t".join([str(at + 1), words[at], *"_" * 7, f"{cell}\n"]) for at, cell in enumerate(misc)
    )


def zipped(member):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(member, "text")
    return content.getvalue()


def test_every_shared_case_does_what_it_expects(unavailable):
    if not (cases := sorted(CASES.glob("*/expected.json"))):
        unavailable(f"no cases in {CASES}; set COREFVIZ_TEST_DATA")
    for file in cases:
        case = json.loads(file.read_text("utf-8"))
        try:
            first, *others = annotators_in(file.parent / case["input"])
            found = entities_in(first)
            assert list(map(entities_in, others)) == [found] * (case.get("annotators", 1) - 1)
        except corefviz.CorefError as error:
            found = str(error)
        if isinstance(found, str):
            assert case["expect"] not in ("read", "tool"), found
            assert "; " in found, found
            assert "plain text" not in found, found
            assert "we do not read this file: it is" in found or case["expect"] == "read or refuse"
        else:
            assert case["expect"] != "refuse", file
            assert sorted(found) == sorted(case["entities"]), file


@pytest.mark.parametrize("none", ["-1", "_", "null", "None"])
@pytest.mark.parametrize(
    "make",
    [
        lambda x: conll(f"({x}) - ({x}) - (3) (3)"),
        lambda x: conllu(f"({x}) _ ({x}) _ (e3) (e3)"),
        lambda x: f"[Al](#cluster_{x}) saw [Bo](#cluster_{x}) and [he](#3) [left](#3)",
        lambda x: f"Al|[{x}] saw Bo|[{x}] and he|[e3] left|[e3]",
        lambda x: {"tokens": WORDS, "clusters": {x: [[0, 0], [2, 2]], "3": [[4, 4], [5, 5]]}},
        lambda x: {"text": TEXT, "clusters": {x: [[0, 2], [7, 9]], "3": [[14, 16], [17, 21]]}},
    ],
)
def test_an_id_that_means_none_links_nothing(make, none, read):
    assert read(make(none)) == [["Al"], ["Bo"], ["he", "left"]]


def test_booknlps_unlinked_mentions_are_singletons(read):
    tokens = "sentence_ID\ttoken_ID_within_document\tword\tbyte_onset\tbyte_offset\n" + "".join(
        f"0\t{at}\t{word}\t{TEXT.index(word)}\t{TEXT.index(word) + len(word)}\n"
        for at, word in enumerate(WORDS)
    )
    rows = "COREF\tstart_token\tend_token\n0\t0\t0\n-1\t2\t2\n0\t4\t4\n-1\t5\t5\n"
    assert read(rows, "a.entities", tokens=tokens) == [["Al", "he"], ["Bo"], ["left"]]


def test_a_type_is_no_id(read):
    assert read(conllu("(person person) (person) _ _ _")) == [["Al saw"], ["Bo"]]
    assert read(conllu("(person-1) _ (person) _ (person-1) _")) == [["Al", "he"], ["Bo"]]
    assert read("[Al]_PER saw [Bo]_PER") == [["Al"], ["Bo"]]
    cells = "(baker) _ (baker) _ _ _"
    assert read(conllu(cells, "# global.Entity = etype\n")) == [["Al"], ["Bo"]]
    assert read(conllu(cells, "# global.Entity = eid\n")) == [["Al", "Bo"]]
    with pytest.raises(corefviz.CorefError, match="line 3: 'baker' may be an entity's id or a"):
        read(conllu(cells))


@pytest.mark.parametrize("name", ["a b c d e f g h.txt", "my 2 cats", "2020 05 1", "# 1 draft"])
def test_a_name_on_each_row_may_have_spaces(name, read):
    assert read(conll("(0) - (1 1) (0) -", name)) == [["Al", "he"], ["Bo and"]]


STORY = "Zoë 😀 lit a kiln.\r\n\nThen she left.\r\nSo did Bo."
COUNTS = {
    "characters": len,
    "one for a line end": lambda text: len(text.replace("\r\n", "\n")),
    "UTF-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "UTF-8": lambda text: len(text.encode()),
}


@pytest.mark.parametrize("count", COUNTS.values(), ids=COUNTS)
def test_offsets_may_count_in_other_ways(count, read):
    mentions = ["Zoë", "she", "Bo"]
    starts = [count(STORY.partition(words)[0]) for words in mentions]
    pairs = [[at, at + count(words)] for at, words in zip(starts, mentions, strict=True)]
    lines = [f"T{n}\tP {a} {b}\t{mentions[n]}\n" for n, (a, b) in enumerate(pairs)]
    expected = [["Zoë", "she"], ["Bo"]]
    assert read("".join(lines) + "*\tCoref T0 T1", "a.ann", txt=STORY) == expected
    assert read({"text": STORY, "clusters": [pairs[:2], pairs[2:]]}) == expected


@pytest.mark.parametrize("drift", [-2, -1, 1, 3])
def test_one_drifted_mention_is_refused(drift, read):
    pairs = [[0, 3], [10, 16], [25 + drift, 28 + drift]]
    with pytest.raises(corefviz.CorefError, match="1 of 3 mentions cut a word"):
        read({"text": "Zoe built a kiln.\n\nThen, she left.", "clusters": [pairs]})


def test_a_mention_may_leave_out_an_ending(read):
    record = {"text": "Annas Hund sah sie an.", "clusters": [[[0, 4], [15, 18]], [[0, 10]]]}
    assert read(record)[0] == ["Anna", "sie"]


@pytest.mark.parametrize("end", ["\n", "\r "])
def test_brats_words_may_run_over_a_line_end(end, read):
    ann = f"T1\tP 0 8\tAl{end}Abel\nT2\tP 9 11\the\n*\tCoref T1 T2\n"
    assert read(ann, "a.ann", txt="Al\r\nAbel he") == [["Al Abel", "he"]]


@pytest.mark.parametrize("line", ["A{0}\tCluster T{0} 7", "#{0}\tAnnotatorNotes T{0}\t7"])
def test_brats_ids_outside_relations_are_not_passed_over(line, read):
    ann = "\n".join(["T1\tP 0 2\tAl", "T2\tP 14 16\the", line.format(1), line.format(2)])
    with pytest.raises(corefviz.CorefError, match="no link was found, but 2 mentions share"):
        read(ann, "a.ann", txt=TEXT)


TOKENS = [{"text": "Al", "start": 0, "end": 2}, {"text": "he", "start": 14, "end": 16}]
LINK = {"head": 0, "child": 1}
REFUSED = [
    ({"text": TEXT, "tokens": TOKENS, "links": [LINK]}, "but links seems to hold"),
    ({"tokens": WORDS, "clusters": [[[0, 0]], [[4, 4]]], "links": [LINK]}, "but links seems"),
    ("[Al: [Al, he], Bo: [Bo, him]]", "each entity's words"),
    ("Cluster 1: [Al, he]\nCluster 2: [Bo, him]\n", "each entity's words"),
    ("span,chain,score\n[0 1],2,0.5\n", "a table with a header"),
    ('<?xml version="1.0"?>\n<s>[Al|1] saw [him|1]</s>', "it is XML"),
    ("<!doctype html><p>[Al]_1 saw [him]_1", "an HTML page"),
    ("version https://git-lfs.github.com/spec/v1\r\noid sha256:ab\r\n", "git lfs pull"),
    ("Al (0)\nsaw -\nhim (0)\n", "CoNLL rows without a first line"),
    ("404: Not Found", "a server's error message"),
    (zipped("a.conll"), "a zip archive; end its name in .zip"),
    (zipped("word/document.xml"), "a Word document"),
    (gzip.compress(b"text"), "a gzip archive"),
    (pickle.dumps([]), "a Python pickle"),
    (TEXT.encode("utf-16"), "UTF-16"),
]


@pytest.mark.parametrize(("content", "named"), REFUSED, ids=[named for _, named in REFUSED])
def test_a_refusal_names_what_it_saw_and_the_way_out(content, named, read):
    with pytest.raises(corefviz.CorefError, match=named) as refusal:
        read(content)
    message = str(refusal.value).partition("line ")[2]
    assert "; " in message
    assert "plain text" not in message
    assert len(message) < 250


@pytest.mark.parametrize(
    ("content", "entities"),
    [
        ("Well,then\n[She|a] left, and [she|a] came.", [["She", "she"]]),
        ("[None of them|none] knew [they|none] won.", [["None of them", "they"]]),
        ("[Al, a baker], left.", [["Al , a baker"]]),
        ({"document": WORDS, "antecedent_indices": [[0]], "clusters": []}, []),
        ({"tokens": ["<html>"], "relations": ["root"], "clusters": [[[0, 0]]]}, [["<html>"]]),
    ],
)
def test_a_likeness_to_another_format_refuses_nothing(content, entities, read):
    assert read(content) == entities


@pytest.mark.parametrize(
    "make",
    [
        lambda word: f"[Al|1] {word} [he|1]",
        lambda word: f"[Al]_1 {word} [he]_1",
        lambda word: conll("(1) - (1)", words=["Al", word, "he"]),
        lambda word: conllu("(e1) _ (e1)", words=["Al", word, "he"]),
        lambda word: {"tokens": ["Al", word, "he"], "clusters": [[[0, 0], [2, 2]]]},
        lambda word: {"text": f"Al he {word}", "clusters": [[[0, 2], [3, 5]]]},
    ],
)
def test_a_word_is_read_up_to_the_limit_and_refused_past_it(make, read):
    assert read(make("a" * limits.LONGEST_WORD)) == [["Al", "he"]]
    with pytest.raises(corefviz.CorefError, match="longer than the limit of 10,000 characters"):
        read(make("a" * (limits.LONGEST_WORD + 1)))


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("LONGEST_NAME", conll("(1) - (1)", "harbour")),
        ("MOST_TOKENS", "[Al|1] saw Bo and [he|1] left"),
        ("MOST_TOKENS", {"text": TEXT, "clusters": []}),
        ("MOST_UNSEEN_TOKENS", [{"doc_key": name, "clusters": [[[0, 3]]]} for name in "ab"]),
    ],
)
def test_names_and_tokens_have_limits(limit, content, read, monkeypatch):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(corefviz.CorefError, match="than the limit of 5 "):
        read(content)


def test_stanzas_zeros_keep_their_place_in_each_of_its_forms(tmp_path):
    """Stanza numbers a sentence's zeros in the order of their chains."""

    def mention(start, end=None):
        return SimpleNamespace(sentence=0, start_word=start, end_word=end or start)

    def row(number, text, *chains):
        links = [{"index": chain, "is_start": True, "is_end": True} for chain in chains]
        return {"id": number, "text": text, "coref_chains": links}

    words = [SimpleNamespace(text=word) for word in ("Vio", "Ana", "y", "sonrió")]
    chains = [[mention(1, 2), mention((3, 1))], [mention((0, 2)), mention(3, 4)]]
    document = SimpleNamespace(
        sentences=[SimpleNamespace(words=words)],
        coref=[SimpleNamespace(mentions=chain) for chain in chains],
    )
    rows = [row(1, "Vio"), row(2, "Ana", 0), row(3, "y"), row([3, 1], "_", 0)]
    rows += [row([0, 2], "_", 1), row(4, "sonrió", 1)]
    (tmp_path / "a.json").write_text(json.dumps([rows]))
    nodes = [("0.2", "_", 1), (1, "Vio", None), (2, "Ana", 0), (3, "y", None), ("3.1", "_", 0)]
    (tmp_path / "a.conllu").write_text(
        "".join(
            f"{number}\t{word}"
            + "\t_" * 7
            + ("\t_\n" if n is None else f"\tcoref_chains=unit-id{n}\n")
            for number, word, n in [*nodes, (4, "sonrió", 1)]
        ),
        "utf-8",
    )
    [expected] = corefviz.read(tmp_path / "a.conllu")
    assert [len(entity) for entity in expected.entities] == [2, 2]
    for form in (document, tmp_path / "a.json"):
        assert [each.entities for each in corefviz.read(form)] == [expected.entities]
        assert set(corefviz.score(tmp_path / "a.conllu", form)["f1"]) == {1}


def test_a_document_that_repeats_any_namesake_in_a_folder_is_refused(tmp_path):
    for name, text in (("a", "[Ann] left."), ("b", "[Bo] came."), ("c", "[Bo] came.")):
        (tmp_path / f"{name}.txt").write_text(f"# d\n{text}\n")
    with pytest.raises(corefviz.CorefError, match=r"c\.txt: a document named d is in .*b\.txt"):
        corefviz.read(tmp_path)
