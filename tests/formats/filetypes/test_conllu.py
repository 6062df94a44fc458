import re

import pytest

import corefviz
from corefviz.formats.files.corpora import read_corpus
from corefviz.model import ROOT, Layers
from tests.data import SAMPLES

SAMPLE = SAMPLES / "harbour.conllu"
TEXT = SAMPLE.read_text("utf-8")


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "x.conllu").write_bytes(text.encode())
        return read_corpus(tmp_path / "x.conllu")

    return read_text


def sentence(*rows):
    """Each row is an id and its Entity value."""
    lines = (
        f"{id_}\tw\t_\t_\t_\t_\t_\t_\t_\t{(value and 'Entity=' + value) or '_'}"
        for id_, value in rows
    )
    return "# sent_id = 1\n" + "\n".join(lines)


def test_words_entities_and_layers():
    harbour, quay = corefviz.read(SAMPLE)
    assert (harbour.name, quay.name, harbour.sentence_starts) == ("harbour", "quay", (0, 7))
    assert harbour.entities == (((0, 0), (7, 7)), ((2, 4), (9, 9)), ((2, 5),))
    typed = "".join(" " * s + word for s, word in zip(harbour.spaced, harbour.words, strict=True))
    assert typed == "Mara mended the ferry's engine. She likes it"
    assert harbour.layers.heads == (1, ROOT, 3, 5, 3, 1, 1, 8, ROOT, 8)
    assert harbour.layers.speakers == ("Ann",) * 7 + ("",) * 3
    assert harbour.layers.addressees[0] == "Ben"
    assert quay.layers == Layers(
        lemmas=("gull", "wait"),
        universal_tags=("NOUN", "VERB"),
        tags=("NNS", "VBP"),
        heads=(1, ROOT),
        relations=("nsubj", "root"),
    )


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\t", "   "),
        TEXT.replace("\n", " \t\n\n"),
        TEXT.replace("\n\n", "\n").rstrip(),
        re.sub(r"\((e\d)-(\w+)", r"(\2-\1", TEXT).replace("eid-etype", "etype-GRP"),
    ],
)
def test_files_as_people_save_them(read, saved):
    for document, clean in zip(read(saved), read_corpus(SAMPLE), strict=True):
        assert (document, document.layers) == (clean, clean.layers)


def test_empty_nodes_are_no_tokens_but_can_be_in_mentions(read):
    rows = [("1", "(a)"), ("1.1", "(a)(b"), ("2", ""), ("2.1", "b)"), ("3", "")]
    corpus = read(sentence(*rows))
    [document] = corpus
    assert (len(document.words), document.layers, corpus.notes) == (3, Layers(), ())
    assert [list(map(len, map(str.split, map(document.text, e)))) for e in document.entities] == [
        [1, 1],
        [3],
    ]
    assert document.as_plain_spans().entities == (((0, 0),), ((1, 1),))


def test_older_gum_puts_the_type_before_the_id(read):
    rows = [
        ("1", "(person-1-Ann"),
        ("2", "person-1-Ann)"),
        ("3", "(person-2)"),
        ("4", "(person-1)"),
    ]
    assert read(sentence(*rows)).documents[0].entities == (((0, 1), (3, 3)), ((2, 2),))


def test_a_discontinuous_mention_keeps_its_gaps_and_pieces_that_touch_have_none(read):
    rows = [("1", "(a[1/2]-x)"), ("2", "(a-x)"), ("3", "(a[2/2]-x"), ("4", "a[2/2])")]
    [[whole, inner]] = read(sentence(*rows)).documents[0].entities
    assert (whole.pieces, inner) == ((((0, 0), (0, 0)), ((2, 0), (3, 0))), (1, 1))
    touching = sentence(("1", "(a[1/2]-x)"), ("2", "(a[2/2]-x)"))
    assert read(touching).documents[0].entities == (((0, 1),),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("Entity=e3)", "_"), r"line 8: '\(e3' opens a mention that is never closed"),
        (TEXT.replace("Entity=e3)", "Entity=e9)"), r"line 11: 'e9\)' closes a mention that was"),
        (TEXT.replace("Entity=e3)", "Entity=e3"), "line 11: Entity=e3 is not brackets"),
        (TEXT.replace("(e4", "("), "line 22: .* has no entity id, in document quay"),
        (
            TEXT.replace("\tmend\t", "\t"),
            "line 7: a CoNLL-U row has 10 columns, and this one has 9",
        ),
        (TEXT.replace("2\tlikes", "4\tlikes"), "line 17: token 4 follows no token 3"),
        (sentence(("1-2", "(a)"), ("1", ""), ("2", "")), "line 2: Entity= belongs on the parts"),
        (TEXT.replace("2\tlikes", "two\tlikes"), "line 17: 'two' is not a token's number"),
        (TEXT.replace("\t6\tnmod", "\t8\tnmod"), "line 10: the head, '8', is no token of this"),
        (TEXT * 2, "a document named harbour already began on line"),
        (sentence(("1", "(a[1/2])")), "line 2: .* lacks its last piece"),
        (sentence(("1", "(a[2/2])")), "line 2: .* has no first piece"),
        ("# sent_id = 1\n", "comments but no tokens"),
    ],
)
def test_faults_are_named_with_their_line(read, text, message):
    with pytest.raises(corefviz.CorefError, match=message):
        read(text)


def test_gum_reads_as_its_conll_2012_key_does(data):
    gum = corefviz.read(data / "gum" / "test")
    assert gum.documents == corefviz.read(data / "gum-systems" / "test" / "key.conll").documents


def test_conll_2012_gives_its_tags_lemmas_and_speakers(read):
    [document] = read(
        "#begin document (d); part 000\n"
        "d 0 0 I   PRP (TOP(S(NP*) -   -  - Ann * (ARG0*) (1)\n"
        "d 0 1 ran VBD (VP*)))     run 02 1 Ann * (V*)    -\n"
    )
    assert document.layers == Layers(lemmas=("", "run"), tags=("PRP", "VBD"), speakers=("Ann",) * 2)
