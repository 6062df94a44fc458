"""What today's resolvers write, read from files and from their own Python objects."""

import json
import re
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefviz
from corefviz.cli.main import main
from corefviz.formats.alignment import align
from corefviz.formats.files.corpora import corpora_of_files
from corefviz.formats.parsing.prose import raw_text_of
from corefviz.formats.registry import FORMATS
from corefviz.model import Corpus, Document
from tests.app.export_client import ExportClient
from tests.data import REPOSITORY
from tests.formats import shapes
from tests.formats.shapes import SHAPES, Typed

TEXT = "Zoë 😀 didn't mend her boat (yet).\r\n\r\nIt sank; she cannot swim."
WORDS = "Zoë 😀 did n't mend her boat -LRB- yet -RRB- . It sank ; she can not swim ."
ENTITIES = [[(0, 0), (5, 5), (14, 14)], [(5, 6), (11, 11)]]
KEY = Corpus("key", [Document("story", WORDS.split(), ENTITIES, (0, 11))])
OFFSETS = [token.span() for token in re.finditer(r"[\w']+|\S", TEXT)]
TYPED = Typed(TEXT, OFFSETS, [[(0, 0), (4, 4), (13, 13)], [(4, 5), (10, 10)]], [0, 10])
FOX = Typed(
    "A fox hid its prey.", [(0, 1), (2, 5), (6, 9), (10, 13), (14, 19)], [[(0, 1), (3, 3)]], [0]
)


def files(name, contents):
    companion = FORMATS[name].companion
    names = [f"out{companion.own}", f"out{companion.text}"] if companion else ["out"]
    return dict(zip(names, contents, strict=True))


def read(content, name="jsonlines", field=""):
    contents = content if isinstance(content, tuple) else [content]
    texts = files(name, [each if isinstance(each, str) else json.dumps(each) for each in contents])
    getters = [(file, lambda text=text: text.replace("\r\n", "\n")) for file, text in texts.items()]
    return corpora_of_files("out", getters[0][0], getters, field=field)[0]


def said(corpus):
    return [[[d.text(span) for span in entity] for entity in d.entities] for d in corpus]


def f1(key, system):
    with warnings.catch_warnings(action="error"):
        [score] = corefviz.score(key, system).xs("mela", level="metric")["f1"]
    return score


@st.composite
def two_tokenisations(draw):
    words = st.sampled_from(["Zoë", "can", "not", "😀", "北京", ".", "'", "-", "the", "e\u0301t"])
    pieces = draw(st.lists(st.tuples(words, st.sampled_from(["", " ", "\n\n"])), min_size=4))
    text, offsets = "", []
    for word, gap in [("So", " "), *pieces]:
        offsets.append((len(text), len(text) + len(word)))
        text += word + gap
    places = draw(st.lists(st.integers(0, len(offsets) - 2), min_size=2, unique=True))
    spans = [(at, at + (at % 2 == 0)) for at in places] + [(places[0] // 2 * 2,) * 2]
    key = Typed(text, offsets, [spans[::2], spans[1::2]], [0])
    edges = {edge for entity in key.ranges for char_range in entity for edge in char_range}
    joined = offsets[:1]
    for start, end in offsets[1:]:
        if start == joined[-1][1] and start not in edges and draw(st.booleans()):
            start = joined.pop()[0]
        joined.append((start, end))
    starts, ends = zip(*joined, strict=True)
    entities = [[(starts.index(a), ends.index(b)) for a, b in each] for each in key.ranges]
    return Document("story", key.words, key.entities), Typed(text, joined, entities, [0])


@settings(max_examples=settings().max_examples // 3)
@given(two_tokenisations())
def test_a_perfect_system_is_perfect_in_every_shape_and_tokenisation(both):
    key, typed = both
    for name, write in SHAPES.items():
        alignment = align([read(tuple(write(typed)), name)], Corpus("key", [key]))
        assert (name, alignment.documents[0].systems[0]) == (name, key.entities)
        assert alignment.notes == ()


def test_every_shape_is_uploaded_and_survives_a_saved_state(tmp_path):
    client = ExportClient()
    own = ((name, files(name, write(TYPED))) for name, write in SHAPES.items())
    client.upload({f"{n}-{file}": text.encode() for n, each in own for file, text in each.items()})
    screen = client.upload({"pasted": shapes.brackets(TYPED, "_{}")[0].encode()}, "text")
    assert (screen["errors"], screen["problem"]) == ([], "")
    (tmp_path / "state.json").write_bytes(client.save())
    reopened = ExportClient(state=tmp_path / "state.json")
    reopened.listed()
    before, after = (each.shell.workspace.inputs.aligned() for each in (client, reopened))
    [old], [new] = before.documents, after.documents
    assert (len(new.systems), len(set(new.systems)), after.notes) == (len(SHAPES) + 1, 1, ())
    assert (new.systems, new.text.raw.text) == (old.systems, TEXT)


@pytest.mark.parametrize(
    "label", ["_{}", "_{{{}}}", "\\_{}", "(cluster_{})", " (#e{})", "<sub>{}</sub>"]
)
def test_the_ways_that_models_label_brackets(label):
    assert f1(KEY, read(shapes.brackets(TYPED, label)[0])) == 1


def test_an_untidy_answer_is_read_with_each_fault_on_its_line():
    fenced = "```text\n[Tom]_1 [sic] saw\nher]_2 and [him]_1 [the do\n```"
    answer = f"<think>[a]_9</think>Sure!\n{fenced}\nDone."
    corpus = read(answer)
    assert said(corpus) == [[["Tom", "him"]]]
    assert [(note.line, note.kind) for note in corpus.repairs] == [
        (1, "added words"),
        (1, "added words"),
        (6, "added words"),
        (3, "plain brackets"),
        (4, "lost mention"),
        (4, "lost mention"),
    ]


def test_crac_text_has_a_document_a_line_and_loses_only_broken_mentions():
    corpus = read("A|[e1 ##on|[e2] fox|e1] ran|e3] it|[e1].\nWe|[e1 ran us|[e1]\n")
    assert said(corpus) == [[["∅"], ["A fox", "it"]], [["us"]]]
    assert [note.kind for note in corpus.repairs] == ["lost mention"] * 2


@pytest.mark.parametrize("name", ["offsets", "jsonlines", "stanza", "conllu", "spacy", "crac-text"])
def test_unnamed_documents_in_one_file_find_their_keys(name):
    key = Corpus("key", [*KEY, Document("fox", FOX.words, FOX.entities)])
    assert f1(key, read("\n".join(SHAPES[name](each)[0] for each in (FOX, TYPED)))) == 1


@pytest.mark.filterwarnings("ignore:.*no dependency tree")
def test_stanzas_older_attribute_is_read_and_its_chains_are_not_written_back(tmp_path):
    corpus = read(shapes.stanza_conllu(TYPED, "ner")[0])
    assert (f1(KEY, corpus), corpus.documents[0].layers.heads) == (1, ())
    corefviz.write(corpus, tmp_path / "out.conllu")
    assert "ner=" not in (tmp_path / "out.conllu").read_text("utf-8")


def test_words_that_are_written_as_one_match_their_token():
    link = [{"index": 0, "is_start": True}], [{"index": 0, "is_end": True}]
    rows = [
        {"id": 1, "text": "Peur", "start_char": 0, "end_char": 4, "coref_chains": []},
        {"id": [1, 1], "text": "_", "coref_chains": []},
        {"id": [2, 3], "text": "du", "start_char": 5, "end_char": 7},
        {"id": 2, "text": "de", "coref_chains": []},
        {"id": 3, "text": "le", "coref_chains": link[0]},
        {"id": 4, "text": "chat", "start_char": 8, "end_char": 12, "coref_chains": link[1]},
    ]
    cells = [
        ("1", "Peur", "_"),
        ("2-3", "du", "_"),
        ("2", "de", "_"),
        ("3", "le", "Entity=(1"),
        ("4", "chat", "Entity=1)"),
    ]
    conllu = "\n".join("\t".join([number, word, *"_______", misc]) for number, word, misc in cells)
    typed = read({"text": "Peur du chat", "clusters": [[[5, 12]]]})
    for key in (read([rows]), read(conllu)):
        alignment = align([typed], key)
        assert (alignment.documents[0].systems, alignment.notes) == (((((2, 3),),),), ())


def test_ontonotes_has_a_document_for_each_part():
    record = json.loads(shapes.ontonotes_json(TYPED)[0])
    record["sentences"][1]["part_id"] = 1
    corpus = read({"rows": [{"row_idx": 0, "row": record}]})
    assert [document.label for document in corpus] == ["story", "story (part 1)"]
    assert said(corpus)[1] == [["It"], ["she"]]


def test_fastcorefs_null_mentions_and_its_counting_of_given_tokens():
    corpus = read({"text": ["Tom", "saw", "his", "dog"], "clusters": [[[0, 1], None, [2, 3]]]})
    assert said(corpus) == [[["Tom", "his"]]]
    assert "a mention of entity 0 is null" in corpus.notes[0]


@pytest.mark.parametrize("clusters", [[[[0, 3], [8, 11]]], [[[0, 0], [2, 2]]]])
def test_beside_text_and_tokens_the_strings_tell_what_is_counted(clusters):
    record = {"text": "Tom saw him", "tokens": ["Tom", "saw", "him"], "clusters": clusters}
    fenced = f"```jsonl\n{json.dumps(record | {'clusters_strings': [['Tom', 'him']]})}\n```"
    assert said(read(fenced)) == [[["Tom", "him"]]]


GOLD, GUESS = [[[0, 0], [2, 2]]], [[[0, 0], [1, 1]]]


@pytest.mark.parametrize(
    ("fields", "system", "key", "warning"),
    [
        ({"clusters": GOLD, "predict_clusters": GUESS}, "ab", "ac", "is read as the prediction"),
        ({"clusters": GOLD, "pred_clusters": []}, "", "ac", "is read as the prediction"),
        ({"gold_clusters": GOLD, "predicted_clusters": GUESS}, "ab", "ac", ""),
        ({"gold": GOLD, "chains": GUESS}, "ab", "ac", ""),
        ({"clusters": GOLD, "mine": GUESS}, "ac", "ac", "mine looks like entities too.*out#mine"),
    ],
)
def test_another_field_of_clusters_is_used_or_pointed_out(fields, system, key, warning):
    corpus = read({"tokens": list("abc"), **fields})
    for expected, each in ((system, corpus), (key, corpus.as_key())):
        assert "".join(word for entity in said(each)[0] for word in entity) == expected
    assert re.search(warning or "^$", "".join(corpus.notes))


def test_a_path_may_name_the_field(tmp_path, capsys):
    file = tmp_path / "out.jsonl"
    file.write_text(json.dumps({"tokens": list("abc"), "clusters": GUESS, "a": GOLD, "b": GOLD}))
    assert main(["score", f"{file}#a", f"{file}#b", f"{file}#clusters", "--json"]) == 0
    printed = capsys.readouterr()
    scores = {each["name"]: each["muc"]["f1"] for each in json.loads(printed.out)["systems"]}
    assert (scores, printed.err) == ({"out#b": 1, "out#clusters": 0}, "")
    assert main(["convert", f"{file}#a", "-o", str(file)]) == 1
    with pytest.raises(corefviz.CorefError, match="no field c; there are entities in clusters, a"):
        corefviz.read(f"{file}#c")


ANN = "T1\tP 0 3\tTom\nT2\tP 8 11\this\nT3\tP 8 15\this dog\n"


def test_brat_keeps_a_gap_when_it_is_read_and_written(tmp_path):
    ann = "T1\tP 0 5;14 23\tA man who sang.\nT2\tP 0 23\t\nT3\tP 24 26\tHe\n*\tCoref T1 T3\n"
    gapped = read((ann, "A man came in who sang. He left."), "brat")
    assert said(gapped) == [[["A man came in who sang ."], ["A man … who sang .", "He"]]]
    with warnings.catch_warnings(action="error"):
        corefviz.write(gapped, tmp_path / "out.ann")
    assert "0 5;14 23\tA man who sang." in (tmp_path / "out.ann").read_text()
    assert f1(gapped, tmp_path / "out.ann") == 1


@pytest.mark.parametrize(
    ("file", "what"),
    [("model-1.json", "model"), ("state-2.json", "state"), ("curves-1.csv", "learning curves")],
)
def test_our_other_files_are_named_for_what_they_are(file, what):
    with pytest.raises(corefviz.CorefError, match=f"{what}, and no system or key"):
        corefviz.read(REPOSITORY / "tests" / "samples" / file)


def test_brat_takes_the_relation_that_is_coreference():
    both = (ANN + "R1\tIdent Arg1:T2 Arg2:T1\nR2\tOwns Arg1:T1 Arg2:T3\n", "Tom saw his dog")
    assert said(read(both, "brat")) == [[["Tom", "his"], ["his dog"]]]
    assert "the relation Owns is left out" in read(both, "brat").notes[0]
    assert said(read(both, "brat", "Owns")) == [[["Tom", "his dog"], ["his"]]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("#FORMAT=WebAnno TSV 2\n#Text=Tom\n1-1\tTom\t*[1]", "it is an old WebAnno TSV"),
        ('<DOC>\n<COREF ID="1">Tom</COREF> [sic]', "line 2: .* the SGML"),
        ("# a\n<m id=1>Tom</m> saw <m id=1>him</m>", "text with tags"),
        ("[[[0, 0], [2, 2]]]", "a bare list of clusters"),
        ('Here: {"clusters": [[[0, 0]]]}', "JSON with other text before it"),
        *[
            (f"{style.format('Tom')} saw {style.format('him')}", "looks like an entity's label")
            for style in (
                "[{}]#1",
                "[{}][1]",
                "[1 {}]",
                "[{} (e1)]",
                "[{}: tom]",
                "[{}]<a>",
                "{}[1]",
            )
        ],
        ("1\tTom" + "\t_" * 7 + "\tCoref=(1)", "no mention was found, but this row has 'Coref="),
        (ANN, "this is brat, which takes two files"),
        ((ANN, "Tim saw his dog"), "line 1: out.txt has 'Tim' at these offsets, not 'Tom'"),
        ((ANN + "*\tA T1 T2\n*\tB T1 T3", "Tom saw his dog"), "relations A and B may be"),
        ((ANN.replace("P", "E1"), "Tom saw his dog"), "3 mentions share E1"),
        ({"text": "Tom saw him", "clusters": [[[0, 2], [8, 10]]]}, "2 of 2 mentions cut a word"),
        ({"clusters": [[[0, 3]]], "clusters_strings": [["Tom"]]}, "may count letters"),
        ({"text": "Tom", "clusters": [[[0, 4]]]}, "not within its 3 characters"),
        ({"text": "a b", "clusters": [[[0, 1]]], "clusters_strings": [["b"]]}, "is 'a', but"),
        ({"tokens": list("abc"), "pred_a": GOLD, "pred_b": GOLD}, "could each hold"),
        ([[{"id": 1, "text": "Tom"}]], "run Stanza with its coref processor"),
        ({"sentences": [{"tokens": [{"word": "Tom"}]}]}, "run CoreNLP with its coref annotator"),
        (shapes.spacy(TYPED)[0].replace("coref_clusters", "x"), "there is no group"),
        (shapes.corenlp(TYPED)[0].replace('Num": 2', 'Num": 3'), "is not in sentence 3"),
    ],
)
def test_what_we_would_misread_is_refused_with_its_cause(content, message):
    with pytest.raises(corefviz.CorefError, match=f"^out.*{message}"):
        read(content, "brat" if isinstance(content, tuple) else "jsonlines")


def test_a_markup_name_may_have_a_no_break_space():
    corpus = read("#\u00a0Act\u00a0I\u00a0(part 2)\u00a0\n[Tom|1] saw [him|1]")
    assert [(d.name, d.part) for d in corpus] == [("Act\u00a0I", 2)]


def coref_result(t):
    return SimpleNamespace(text=t.text, get_clusters=lambda as_strings: t.ranges)


def stanza_document(t):
    def word(at):
        return SimpleNamespace(
            text=t.words[at], start_char=t.offsets[at][0], end_char=t.offsets[at][1]
        )

    def mention(span):
        number, first, last = t.in_sentence(*span)
        return SimpleNamespace(sentence=number, start_word=first, end_word=last + 1)

    sentences = [SimpleNamespace(words=list(map(word, each))) for each in t.sentences]
    chains = [SimpleNamespace(mentions=list(map(mention, each))) for each in t.entities]
    return SimpleNamespace(text=t.text, sentences=sentences, coref=chains)


def spacy_doc(t):
    return SimpleNamespace(spans={}, to_json=lambda: json.loads(shapes.spacy(t)[0]))


def maverick_dict(t):
    return {"tokens": t.words, "clusters_token_offsets": [np.array(each) for each in t.entities]}


def stanza_dicts(t):
    return json.loads(shapes.stanza(t)[0])


@pytest.mark.parametrize(
    "make", [coref_result, stanza_document, spacy_doc, maverick_dict, stanza_dicts]
)
def test_a_tools_own_results_will_do(make):
    both = Corpus("key", [*KEY, Document("fox", FOX.words, FOX.entities)])
    assert f1(KEY, make(TYPED)) == f1(make(TYPED), KEY) == 1
    assert f1(both, [make(FOX), make(TYPED)]) == 1
    assert f1(both, {"story": make(TYPED), "fox": make(FOX)}) == 1
    [merged] = corefviz.merge([make(TYPED), make(TYPED)])
    assert len(merged.mentions) == 5


@pytest.mark.parametrize("output", ["ensemble.json", "ensemble.ann"])
def test_an_ensemble_is_written_on_the_original_text(output, tmp_path):
    merged = corefviz.merge([KEY, maverick_dict(TYPED), coref_result(TYPED)])
    corefviz.write(merged, tmp_path / output, format="offsets" if "json" in output else None)
    [again] = corefviz.read(tmp_path / output)
    raw = raw_text_of(again)
    assert raw.text == TEXT
    assert [list(map(raw.char_range, entity)) for entity in again.entities] == TYPED.ranges


def test_brat_never_replaces_another_text_and_needs_a_folder_for_several(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    with pytest.raises(corefviz.CorefError, match=r"a\.txt: this holds another text"):
        corefviz.write(KEY, tmp_path / "a.ann")
    both = Corpus("key", [*KEY, Document("fox", FOX.words, FOX.entities)])
    with pytest.raises(corefviz.CorefError, match="name a folder"):
        corefviz.write(both, tmp_path / "b.ann")
    corefviz.write(both, f"{tmp_path}/out/", format="brat")
    (tmp_path / "out" / "annotation.conf").write_text("[entities]")
    assert f1(both, tmp_path / "out") == 1


def test_the_readmes_way_from_resolvers_to_an_ensemble(tmp_path, monkeypatch):
    """The tools are stand-ins that answer with stored outputs, each with a mistake of its own."""
    stored = REPOSITORY / "tests" / "samples" / "resolvers"
    fast, maverick, stanza = (
        json.loads((stored / f"{name}.json").read_text("utf-8"))
        for name in ("fastcoref", "maverick", "stanza")
    )
    result = SimpleNamespace(text=fast["text"], get_clusters=lambda as_strings: fast["clusters"])
    for module, name, tool in [
        ("fastcoref", "FCoref", lambda: SimpleNamespace(predict=lambda text: result)),
        ("maverick", "Maverick", lambda **_: SimpleNamespace(predict=lambda text: maverick)),
        ("stanza", "Pipeline", lambda language, processors: lambda text: stanza),
    ]:
        monkeypatch.setitem(sys.modules, module, SimpleNamespace(**{name: tool}))
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"```python\n(.*?)```", (REPOSITORY / "README.md").read_text("utf-8"), re.DOTALL
    )
    [example] = [each for each in examples if "fastcoref" in each]
    names = {}
    exec(example, names)
    written = json.loads(Path("ensemble.json").read_text("utf-8"))
    assert written["text"] == names["text"]
    assert written["clusters_strings"] == [["Mara", "her", "she"], ["her old boat", "It", "it"]]


@pytest.mark.parametrize(
    "other",
    [
        {"result": {"clusters": [[[0, 0]]], "seconds": 1}},
        {"mine": "[[[0, 0], [1, 1]]]"},
        {"mine": [[[0, 0, "Tom"], [1, 1, "fed"]]]},
        {"reply": "[Tom](#cluster_0) fed [his](#cluster_0) dog"},
        {"answer": [["Tom", "his"]]},
        {"coref": [{"mentions": [{"start": 0, "end": 1}]}]},
    ],
)
def test_entities_in_a_shape_that_we_do_not_read_are_never_passed_over(other):
    record, [name] = {"tokens": ["Tom", "fed", "his", "dog"], "model": "large"} | other, other
    [note] = read(record | {"clusters": [[[0, 0], [2, 2]]]}).notes
    assert f"though {name} seems to hold some" in note
    with pytest.raises(corefviz.CorefError, match=f"was found, but {name}"):
        read(record | {"clusters": []})


def test_mavericks_spans_must_agree_with_its_strings():
    record = {"tokens": ["Tom", "fed", "his", "dog"], "clusters_token_text": [["Tom", "his"]]}
    assert said(read(record | {"clusters_token_offsets": [[[0, 0], [2, 2]]]})) == [[["Tom", "his"]]]
    with pytest.raises(corefviz.CorefError, match="'Tom fed', which clusters_token_text lacks"):
        read(record | {"clusters_token_offsets": [[[0, 1], [2, 3]]]})


@pytest.mark.parametrize("label", ["$_1$", "$_{1}$", " _1", "(#cluster_01)"])
def test_a_label_may_be_spelled_in_other_ways(label):
    corpus = read(f"[Tom]_1 fed [his]{label} dog")
    assert (said(corpus), corpus.notes) == ([[["Tom", "his"]]], ())
