import json

import pytest

import corefviz
from corefviz.formats.files.corpora import read_corpus
from corefviz.model import ROOT, Layers

WORDS = ["Mara", "sailed", ".", "She", "won"]
ENTITIES = (((0, 0), (3, 3)), ((3, 4),))
CLUSTERS = [[[0, 0], [3, 3]], [[3, 4]]]
EXCLUSIVE = [[[0, 1], [3, 4]], [[3, 5]]]
E2E = {"doc_key": "d", "sentences": [WORDS[:3], WORDS[3:]], "clusters": CLUSTERS}
WL = {"document_id": "d", "part_id": 0, "cased_words": WORDS, "sent_id": [0, 0, 0, 1, 1]}
SPANBERT = {
    "doc_key": "d",
    "sentences": [
        ["[CLS]", "Ma", "##ra", "sailed", "[SEP]"],
        ["[CLS]", ".", "She", "w", "##on", "[SEP]"],
    ],
    "subtoken_map": [0, 0, 0, 1, 1, 1, 2, 3, 4, 4, 4],
    "sentence_map": [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2],
    "clusters": [],
    "predicted_clusters": [[[1, 2], [7, 7]], [[7, 9]]],
}
DIALECTS = {
    "e2e-coref": E2E,
    "its predictions": E2E | {"clusters": [[[1, 1]]], "predicted_clusters": CLUSTERS},
    "SpanBERT": SPANBERT,
    "wl-coref's input": WL | {"clusters": EXCLUSIVE},
    "wl-coref's output": WL | {"span_clusters": EXCLUSIVE, "word_clusters": [[0, 3], [4]]},
    "Maverick": {"id": "d", "tokens": [WORDS[:3], WORDS[3:]], "clusters_token_offsets": CLUSTERS},
    "pandas": E2E | {"clusters": [[[0.0, 0.0], [3.0, 3.0]], [[3.0, 4.0]]]},
}


@pytest.fixture
def save(tmp_path):
    def save_text(content, name="x.txt"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save_text


@pytest.mark.parametrize("record", DIALECTS.values(), ids=DIALECTS)
def test_every_tools_record_gives_the_same_document(save, record):
    assert list(corefviz.read(save(record))) == [corefviz.Document("d", WORDS, ENTITIES, (0, 3))]


@pytest.mark.filterwarnings("ignore:.*word_clusters describe the input's entities")
@pytest.mark.parametrize("record", DIALECTS.values(), ids=DIALECTS)
def test_writing_keeps_the_record_and_counts_as_it_does(save, record, tmp_path):
    corefviz.write(corefviz.read(save(record | {"genre": "nw"})), tmp_path / "out")
    kept = {name: value for name, value in record.items() if name != "word_clusters"}
    assert json.loads((tmp_path / "out").read_text()) == kept | {"genre": "nw"}


@pytest.mark.parametrize(
    "record",
    [
        E2E | {"predicted_clusters": [[[0, 0], [3, 3], [3, 4]]]},
        WL | {"clusters": EXCLUSIVE, "span_clusters": [[[0, 1], [3, 4], [3, 5]]]},
    ],
)
def test_one_file_can_be_both_the_key_and_the_system(save, record):
    file = save(record)
    corefviz.write(file, file.with_name("copy"))
    assert json.loads(file.with_name("copy").read_text()) == record
    for source in (file, corefviz.read(file)):
        muc = corefviz.score(source, source).loc[("x", "muc")]
        assert (muc["recall"], muc["precision"]) == (1, 0.5)


def test_a_key_with_predictions_alone_is_pointed_out(save):
    with pytest.warns(corefviz.CorefWarning, match="predictions but no gold"):
        corefviz.score(save(SPANBERT), save(E2E, "system"))


def test_records_may_be_an_array_or_indented(save):
    records = [E2E, E2E | {"doc_key": "e"}]
    lines = corefviz.read(save("\r\n\r\n".join(map(json.dumps, records))))
    assert corefviz.read(save(json.dumps(records, indent=1))) == lines
    assert corefviz.read(save("".join(json.dumps(r, indent=1) for r in records))) == lines
    assert len(lines) == 2


def test_layers(save):
    layers = {"pos": list("NVPNV"), "head": [1, None, 1, 4, None], "speaker": list("aaa--")}
    [document] = corefviz.read(save(WL | layers | {"part_id": 3, "clusters": EXCLUSIVE}))
    assert document.label == "d (part 3)"
    assert document.layers == Layers(
        tags=tuple("NVPNV"), heads=(1, ROOT, 1, 4, ROOT), speakers=("a", "a", "a", "", "")
    )


def test_a_system_may_give_spans_without_words(save):
    bare = save({"doc_key": "d_0", "clusters": CLUSTERS[:1]}, "bare")
    assert corefviz.score(save(E2E), bare).loc[("bare", "mentions"), "recall"] == 2 / 3


def test_a_repeated_span_is_reported_with_its_line(save):
    [note] = read_corpus(save("\n" + json.dumps(E2E | {"clusters": [[[0, 0]], [[0, 0]]]}))).notes
    assert "x.txt, line 2: document d repeats the span of tokens 0-0" in note


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (json.dumps(E2E)[:-9], "this is not JSON: .* at line 2, column"),
        (str(E2E), "this is not JSON"),
        ("7", "a document must be a JSON object"),
        (E2E, "a document named d already began on line 1"),
        ({"doc_key": "e", "entities": []}, "no field of entities that we know"),
        ({"doc_key": "e", "predicted_clusters": []}, "line 2 has"),
        ({"text": "Mara won", "clusters": [[[0, 4]]]}, "may count letters"),
        (E2E | {"clusters": [[[3, 5]]]}, r"\[3, 5\] reaches past token 4"),
        (E2E | {"clusters": [[[3, 2]]]}, r"\[3, 2\] holds no token"),
        (E2E | {"clusters": [[[-1, 2]]]}, "holds no token"),
        (WL | {"span_clusters": [[[3, 3]]]}, "holds no token"),
        (E2E | {"clusters": [[0, 1]]}, "the span 0 is not two token numbers"),
        (E2E | {"clusters": [[[0, 1, 2]]]}, "is not two token numbers"),
        (E2E | {"clusters": [[[0, 0.5]]]}, "is not two token numbers"),
        (E2E | {"clusters": "[]"}, "is not a list of entities"),
        (E2E | {"sentences": ["Mara sailed ."]}, "must be a list of words"),
        (E2E | {"subtoken_map": [0, 1]}, "subtoken_map has 2 entries for 5 pieces"),
        (E2E | {"subtoken_map": [0, 2, 1, 3, 4]}, "never falls"),
        (E2E | {"doc_key": "\ud800"}, "half a character"),
    ],
)
def test_faults_are_named_with_their_line(save, second, message):
    text = f"{json.dumps(E2E)}\n{second if isinstance(second, str) else json.dumps(second)}"
    with pytest.raises(corefviz.CorefError, match=rf"x\.txt, line [12]: .*{message}") as raised:
        corefviz.read(save(text))
    assert "line 2" in str(raised.value)


def test_a_part_may_be_written_with_a_decimal_point(tmp_path):
    record = {"document_id": "d", "part_id": 2.0, "tokens": ["Al"], "clusters": [[[0, 0]]]}
    (tmp_path / "x").write_text(json.dumps(record))
    [document] = corefviz.read(tmp_path / "x")
    assert (document.name, document.part) == ("d", 2)
