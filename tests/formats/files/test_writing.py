"""What is written reads back equal, in every format, or the difference is reported."""

import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.cli.main import main
from corefviz.formats.files.corpora import corpora_of_files, read_corpus
from corefviz.formats.files.writing import format_corpus
from corefviz.formats.registry import WRITERS
from corefviz.model import Corpus, Document, Layers, MentionLayers
from tests.data import SAMPLES
from tests.formats.corpus_layouts import OF_WHOLE_CORPORA
from tests.partitions import partitions

CASES = SAMPLES / "cases"
every_format = pytest.mark.parametrize(
    "name", [n for n, w in WRITERS.items() if w.holds_tokens and n not in OF_WHOLE_CORPORA]
)
AWKWARD = ["(", ")", "(1)", "-", "#", "*", "|", "[", "]", "\\", "7", "'s", "it's", ".", "Zoë", "=1"]
ORDINARY_WORDS = st.sampled_from([*AWKWARD, "She", "ran", "U.S.-based", "{", '"', "猫"])
ORDINARY_NAMES = st.sampled_from(
    ["d", "nw/wsj/00/wsj_0001", "A (short) tale", "x.txt", "12", "é_0"]
)


def crosses(a, b):
    return a[0] < b[0] <= a[1] < b[1]


@st.composite
def corpora(draw, words=ORDINARY_WORDS, names=ORDINARY_NAMES):
    return Corpus(
        "c",
        [
            Document(
                name,
                draw(st.lists(words, min_size=18, max_size=20)),
                draw(partitions(1, 1))[0],
                draw(st.lists(st.integers(0, 17), max_size=3)),
                draw(st.integers(0, 2)),
            )
            for name in draw(st.lists(names, min_size=1, max_size=2, unique=True))
        ],
    )


def round_trip(corpus, name):
    content, written, notes = format_corpus(corpus, name, "out")
    text = content.decode()
    losses = [note for note in notes if note.kind != "other tools"]
    return corpora_of_files("c", "out", [("out", lambda: text)])[0], written, losses


def lettered(entities):
    return Corpus("c", [Document("d", tuple("abcdefg"), entities, (0, 5), part=2)])


@every_format
@given(corpora())
def test_what_is_written_reads_back_equal_but_for_reported_crossing_mentions(name, corpus):
    again, written, notes = round_trip(corpus, name)
    assert [d.entities for d in again] == [d.entities for d in written]
    lost = 0
    for before, after in zip(corpus, again, strict=True):
        if name == "conllu":
            crossed = {at for first, last in after.mentions for at in range(first + 1, last + 1)}
            lost += not crossed.isdisjoint(before.sentence_starts)
            before = replace(before, sentence_starts=set(before.sentence_starts) - crossed)
        missing = set(before.mentions) - set(after.mentions)
        assert after == before.with_entities(set(entity) - missing for entity in before.entities)
        for span in missing:
            [own] = (entity for entity in before.entities if span in entity)
            assert any(crosses(x, span) for x in (before.mentions if name == "markup" else own))
        lost += len(missing)
    assert len(notes) == lost
    assert not lost or name != "jsonlines"


@every_format
@given(corpora(st.text(max_size=3), st.text(max_size=4)))
def test_any_text_reads_back_equal_or_is_reported(name, corpus):
    try:
        again, _, notes = round_trip(corpus, name)
    except corefviz.CorefError as error:
        # Two names can become one, and nothing else may be refused.
        assert "named" in str(error)  # noqa: PT017
        return
    assert (again == corpus) == (not notes)
    if name in ("jsonlines", "markup"):
        assert [document.words for document in again] == [document.words for document in corpus]


@every_format
def test_a_document_without_words_stays_so(name):
    corpus = Corpus("c", [Document("d", [""] * 4, [[(0, 1), (3, 3)]])])
    assert round_trip(corpus, name) == (corpus, corpus, [])


def test_losses_are_named(tmp_path):
    with pytest.warns(corefviz.CorefWarning, match=r"tokens 1-3 \('b c d'\) are left out"):
        corefviz.write(lettered([[(0, 2), (1, 3)], [(2, 4)]]), tmp_path / "out")
    assert corefviz.read(tmp_path / "out")["d (part 2)"].entities == (((0, 2),), ((2, 4),))
    with pytest.warns(corefviz.CorefWarning, match="token 0, 'New York', which becomes 'New_York'"):
        corefviz.write(Corpus("c", [Document("d", ["New York"])]), tmp_path / "out")
    with pytest.warns(corefviz.CorefWarning, match="morphology, dependency trees, dependency rel"):
        corefviz.write(corefviz.read(SAMPLES / "harbour.conllu"), tmp_path / "out.conll")


@pytest.mark.parametrize(
    ("file", "start"),
    [
        ("out.conll", "#begin document (harbour_0); part 000\nharbour_0\t0\t0\tMara\t(0\n"),
        ("out.semeval", "#begin document harbour_0\n1\tMara\t_"),
        ("out.CONLLU", "# newdoc id = harbour_0\n# global.Entity = eid-etype-head-other\n"),
        ("out.markup", "#! corefviz-markup 1\n# harbour_0\n[Mara Ellis|1] repaired [[the ferry"),
        ("out.txt", '{"doc_key": "harbour_0"'),
    ],
)
@pytest.mark.filterwarnings("ignore:.*no dependency tree")
def test_the_extension_or_else_the_input_chooses_the_format(tmp_path, file, start):
    corpus = corefviz.read(CASES / "jsonlines" / "response.jsonlines")
    corefviz.write(corpus, tmp_path / file)
    assert (tmp_path / file).read_text("utf-8").startswith(start)
    assert corefviz.read(tmp_path / file).documents == corpus.documents


@pytest.mark.parametrize("case", ["clean", "numbers-only-with-folder"])
def test_conll_keeps_its_header_and_its_other_columns(case, tmp_path):
    def without_brackets(file):
        lines = file.read_text("utf-8").splitlines()
        return [line.rpartition("\t")[0] or line for line in lines if line[:4] not in ("", "#end")]

    [key] = (CASES / case).glob("key.*")
    corefviz.write(corefviz.read(key), tmp_path / "out.conll")
    assert without_brackets(tmp_path / "out.conll") == without_brackets(key)


def test_a_merge_of_mixed_formats_keeps_the_first_inputs_columns(tmp_path, capsys):
    first = SAMPLES / "harbour.conllu"
    corpus = corefviz.read(first)
    others = Corpus("c", [d.with_entities([[(0, 0), (1, 1)]]) for d in corpus])
    for file in ("b.jsonl", "c.markup"):
        format_name = "jsonlines" if file == "b.jsonl" else "markup"
        (tmp_path / file).write_bytes(format_corpus(others, format_name, "")[0])
    inputs = [first, tmp_path / "b.jsonl", tmp_path / "c.markup"]
    assert main(["merge", *map(str, inputs), "--lone", "remove", "-o", str(tmp_path / "out")]) == 0
    assert "warning" not in capsys.readouterr().err
    written = (tmp_path / "out").read_text("utf-8")

    def columns(text):
        return [line.split("\t")[:9] for line in text.splitlines() if "global" not in line]

    assert columns(written) == columns(first.read_text("utf-8"))
    assert "\tSpaceAfter=No\n" in written
    assert re.search(r"Entity=\(e2-\w*-1\)", written)
    assert corefviz.read(tmp_path / "out").documents == others.documents


def test_conllu_names_each_mentions_head_and_orders_brackets_as_corefud_does():
    harbour = replace(corefviz.read(SAMPLES / "harbour.conllu").documents[0], original=None)
    spans = [[(2, 5)], [(2, 2)], [(5, 5)]]
    again, _, notes = round_trip(Corpus("c", [harbour.with_entities(spans)]), "conllu")
    cells = [line.split("\t")[-1] for line in again.documents[0].original.lines if "\t" in line]
    assert (cells[2], cells[5]) == ("Entity=(e2-object-4(e1--1)", "Entity=(e3--1)e2)|SpaceAfter=No")
    assert (again.documents[0].layers, notes) == (harbour.layers, [])


@every_format
def test_a_folder_gets_a_file_for_each_document(name, tmp_path):
    names = ["../up", "a/b", "a_b", "A_B", ".hidden", "README"]
    corpus = Corpus("c", [Document(each, ["It"], [[(0, 0)]]) for each in names])
    corefviz.write(corpus, f"{tmp_path}/out/", format=name)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert set(corefviz.read(tmp_path / "out")) == set(corpus)


def test_a_failed_write_leaves_the_old_files(tmp_path, monkeypatch):
    corpus = Corpus("c", [Document(name, ["It"], [[(0, 0)]]) for name in "ab"])
    for name in "ab":
        (tmp_path / f"{name}.conll").write_text("old")

    def fill_the_disk(path, content):
        path.write_text("half")
        if b"(b)" in content:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    for target in (tmp_path / "b.conll", f"{tmp_path}{os.sep}"):
        with pytest.raises(corefviz.CorefError, match=r"b\.conll: cannot write it: No space"):
            corefviz.write(corpus, target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old", "old"]


def test_convert_takes_the_prediction_or_the_gold(tmp_path, capsys):
    folder = CASES / "jsonlines-predicted"
    for flags, same in (
        ([], CASES / "clean" / "response.conll"),
        (["--gold"], folder / "key.conll"),
    ):
        assert (
            main(
                ["convert", str(folder / "response.jsonl"), "-o", "-", "--format", "conllu", *flags]
            )
            == 0
        )
        (tmp_path / "out").write_text(capsys.readouterr().out, "utf-8")
        assert corefviz.score(same, tmp_path / "out")["f1"].eq(1).all()


def test_the_sample_of_tokenised_markup():
    file = SAMPLES / "markup-1-tokenised.txt"
    [ledger] = corpus = corefviz.read(file)
    assert ledger.words == (
        "Mara's",
        "New York-based",
        "firm",
        "paid.",
        "#7",
        "\n",
        "",
        "she",
        "a|b",
    )
    assert (ledger.name, ledger.part, ledger.sentence_starts) == ("ledger", 2, (0, 5))
    assert format_corpus(corpus, "markup", "")[0].decode() == file.read_text("utf-8") + "\n"


@every_format
def test_real_files_survive_every_format(name, data):
    for path in ("gum/test/GUM_news_nasa.conllu", "litbank/105_persuasion_brat.conll"):
        corpus = read_corpus(data / path)
        assert round_trip(corpus, name)[0].documents == corpus.documents


def test_the_gold_is_never_written_as_a_prediction(capsys):
    main(["convert", str(CASES / "jsonlines-predicted" / "response.jsonl"), "--gold", "-o", "-"])
    output = capsys.readouterr().out
    assert ('"clusters"' in output, "predicted" in output) == (True, False)


@pytest.mark.parametrize(
    ("out", "names"),
    [("out.jsonl", ["harbour_0", "cafe"]), ("out.conll", ["harbour", "cafe"])],
)
def test_a_merge_takes_names_from_the_input_in_its_format(tmp_path, out, names, capsys):
    """The first system has predictions beside gold, and lacks a document."""
    first = (CASES / "jsonlines-predicted" / "response.jsonl").read_text("utf-8").splitlines()[0]
    (tmp_path / "first").write_text(first, "utf-8")
    second, key = (str(CASES / "clean" / f"{name}.conll") for name in ("response", "key"))
    rules = ["--nested", "keep", "--key", key]
    assert main(["merge", str(tmp_path / "first"), second, "-o", str(tmp_path / out), *rules]) == 0
    assert "equals the best single system, response" in capsys.readouterr().out
    assert [document.name for document in corefviz.read(tmp_path / out)] == names
    assert corefviz.score(second, tmp_path / out)["f1"].eq(1).all()


def test_a_loss_of_layers_is_told_plainly_and_only_if_something_is_lost():
    def told(document, name="conll"):
        notes = format_corpus(Corpus("c", [document]), name, "out")[2]
        return [note.message for note in notes if note.kind == "layers"]

    [plain] = lettered([[(0, 0), (2, 3)]])
    # Of one word, of a word that was split to match another input, and of no mention.
    trivial = {(0, 0): (0, 0), (2, 3): (2, 0), (5, 6): (6, 0)}
    assert told(replace(plain, mention_layers=MentionLayers(trivial))) == []
    headed = replace(plain, mention_layers=MentionLayers({(2, 3): (3, 0)}, {(0, 0): "person"}))
    assert told(headed) == ["CoNLL-2012 leaves out the input's mention heads and entity types"]
    assert told(headed, "conllu") == []
    spaced = replace(plain, layers=Layers(lemmas=("a b", *"bcdefg")))
    assert told(spaced) == ["CoNLL-2012 changes some of the input's lemmas"]
