"""Names, types, comments, attributes and relations, through files, merges and saved states."""

import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import msgspec
import pytest
import udapi
from hypothesis import example, given, settings
from hypothesis import strategies as st

import corefviz
from corefviz.cli.main import main
from corefviz.formats.alignment import align
from corefviz.formats.files.writing import format_corpus, write_corpus
from corefviz.formats.parsing.labels import name_in, typed_name
from corefviz.model import Corpus, Document, MentionLayers, Relation
from corefviz.state.records import read_lists
from corefviz.state.schema import SavedState
from tests.app.export_client import ExportClient
from tests.formats.filetypes.test_official_tools import validate
from tests.metrics.test_mention_matching import read

pytestmark = pytest.mark.filterwarnings("ignore:equal votes")

TEXT = "Lizzy met Jane in Longbourn hall and they saw her door"
WORDS = TEXT.split()
LIZZY, JANE, HALL, THEY, HER, DOOR = (0, 0), (2, 2), (4, 5), (7, 7), (9, 9), (9, 10)
ENTITIES = [[LIZZY, HER], [JANE], [HALL], [THEY], [DOOR]]
BARE = Document("story", WORDS, ENTITIES)
MISC = {
    0: "Entity=(1-person-new-1-Elizabeth_Bennet)",
    2: "Entity=(2-person-new-1-Q42)",
    4: "Entity=(3-place-new-1,2-Longbourn_%28house%29",
    5: "Entity=3)",
    7: "Entity=(4-person-acc:aggr-1)|SplitAnte=1<4,2<4",
    9: "Bridge=3<5:part|Entity=(5-object-acc:inf-2(1-person-giv:act-1-Elizabeth_Bennet)",
    10: "Entity=5)",
}
GUM = (
    "# newdoc id = story\n# global.Entity = GRP-etype-infstat-minspan-identity\n"
    f"# meta::salientEntities = 1 (5*)\n# sent_id = 1\n# text = {TEXT}\n"
    + "".join(
        f"{at + 1}\t{word}\t_\tX\t_\t_\t{int(at > 0)}\t{'dep' if at else 'root'}\t_\t"
        f"{MISC.get(at, '_')}\n"
        for at, word in enumerate(WORDS)
    )
    + "\n"
)
HOLD_ALL = {"conllu": "x.conllu", "jsonlines": "x.jsonl", "offsets": "x.json", "brat": "x.ann"}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names(document):
    return [document.given_name(entity) for entity in document.entities]


def annotation(document):
    return replace(document.mention_layers, heads={}, empty_nodes=None)


def through(document, name):
    file = HOLD_ALL.get(name, "x.markup")
    notes = write_corpus(Corpus("a", [document]), file, name)[1]
    [again] = corpus = corefviz.read(file)
    assert again.entities == document.entities
    return again, " ".join([*corpus.notes, *(note.message for note in notes)])


def system(name, entities, **layers):
    return Corpus(name, [BARE.with_entities(entities).annotated_as(MentionLayers(**layers))])


def test_indexes_are_no_names():
    indexes = "5 1.2 i e12 T3 PERSON-3 cluster_0 set_12 d1.e5 ACT16236402 none chain_a"
    for label in indexes.split():
        assert typed_name(label) == name_in(label) == "", label
    for label in ["lizzy", "Mr. Darcy", "Apollo 11", "Jo", "李", "Ада", "dad"]:
        assert typed_name(label) == name_in(label) == label
    assert (typed_name("man2"), name_in("ln9420e1"), name_in("PER")) == ("man2", "", "")


def test_a_label_survives_convert_and_links_as_it_did():
    Path("a.txt").write_text("[Liz|lizzy] met [Jo|e2]. [She|LIZZY] and [I|lizzy] saw [Bo|lizzy#2].")
    assert main(["convert", "a.txt", "-o", "b.markup"]) == 0
    last = "[Liz|lizzy] met [Jo].\n[She|lizzy] and [I|lizzy] saw [Bo|lizzy#2]."
    assert last in Path("b.markup").read_text()


ODD = st.text(" \t\n\r[]()|=-,:_#%\\\"'<{}u20aAé李\u2028😀", min_size=1, max_size=6)


@pytest.mark.parametrize("name", [*HOLD_ALL, "markup"])
@settings(max_examples=settings().max_examples // 4)
@given(one=ODD, other=ODD)
@example("007", "e12")
@example("John", "john")
@example("person", "Q42")
@example("John#2", "John")
@example("a%0Ab\n%25c", "none")
def test_any_text_comes_back_and_namesakes_stay_apart(name, one, other):
    if name == "brat":
        # Its lines cannot end in a space.
        one, other = (text.strip() or "x" for text in (one, other))
    document = BARE.with_names({LIZZY: one, JANE: one, HALL: other, THEY: other})
    if name != "markup":
        said = {"types": {JANE: other}, "attributes": {HALL: {one: other, "flag": ""}}}
        layers = replace(document.mention_layers, comments={HER: one}, **said)
        document = document.annotated_as(layers)
    again, notes = through(document, name)
    assert annotation(again) == annotation(document)
    assert "the input's" not in notes


def test_corefuds_fields_and_relations_are_read():
    [story] = read(GUM)
    layers = story.mention_layers
    assert names(story) == ["Elizabeth Bennet", None, "Longbourn (house)", None, None]
    assert layers.attributes[JANE] == {"infstat": "new", "minspan": "1", "identity": "Q42"}
    assert layers.relations == {
        THEY: (Relation("SplitAnte", LIZZY), Relation("SplitAnte", JANE)),
        DOOR: (Relation("Bridge:part", HALL),),
    }
    for faulty in ("3<8", "8<5", "3"):
        corpus = read(GUM.replace("3<5:part", faulty))
        assert "line 15" in corpus.notes[0]
        assert corpus["story"].mention_layers.relations.keys() == {THEY}


@pytest.mark.parametrize("name", HOLD_ALL)
def test_udapi_finds_all_of_it_again_after_any_format_with_a_place_for_it(name):
    def found(file):
        return [
            (
                [word.ord for word in mention.words],
                mention.entity.etype,
                dict(mention.other),
                [(link.target.mentions[0].span, link.relation) for link in mention.bridging],
                [part.mentions[0].span for part in mention.entity.split_ante],
            )
            for mention in udapi.Document(file).coref_mentions
        ]

    Path("key.conllu").write_text(GUM, "utf-8")
    [story] = read(GUM)
    again, _ = through(story, name)
    assert annotation(again) == annotation(story)
    corefviz.write(Corpus("a", [again]), "out.conllu", key="key.conllu")
    assert found("out.conllu") == found("key.conllu")
    if name == "brat":
        validate("out.conllu")


def test_a_field_that_needs_a_head_before_it_invents_none():
    again, _ = through(BARE.with_names({HALL: "Longbourn"}), "conllu")
    assert HALL not in again.mention_layers.heads
    assert [m.other["identity"] for m in udapi.Document("x.conllu").coref_mentions][
        2
    ] == "Longbourn"


def test_a_format_without_a_place_says_so():
    notes = format_corpus(read(GUM), "conll", "out")[2]
    assert "entity names, entity types, mention attributes and relations" in notes[0].message


def test_other_tools_names_are_read():
    record = {"sentences": [WORDS], "clusters": ENTITIES}
    lizzy = [LIZZY, HER]
    for change in (
        {"characters": [{"name": "Lizzy", "cluster": lizzy}]},
        {"characters": [{"name": "Lizzy", "mentions": lizzy}, {"name": "Mary", "mentions": []}]},
        {"characters": {"Lizzy": lizzy, "17": [JANE]}},
        {"clusters": {"Lizzy": lizzy, "e2": [JANE]}},
    ):
        assert names(read(json.dumps(record | change)).documents[0])[:2] == ["Lizzy", None]
    [answer] = read("[Tom](#Tom) saw [it](#cluster_1) and [he](#Tom) left.")
    [rows] = read("#begin document d\n0\tParis\t(place-3-Paris%2C_Texas)\n1\tI\t(person-4)\n")
    assert (names(answer), names(rows)) == (["Tom", None], ["Paris, Texas", None])
    assert rows.mention_layers.types == {(0, 0): "place", (1, 1): "person"}


def test_brats_own_lines_are_kept_and_bridging_links_nothing():
    Path("a.txt").write_text("Obama spoke. The speech ran.")
    lines = [
        "T1\tPerson 0 5\tObama",
        "T2\tEvent 13 23\tThe speech",
        "N1\tReference T1 Wikipedia:534366\tBarack Obama",
        "A1\tGeneric T2",
        "#1\tAnnotatorNotes T2\tsee https://example.org/a%20b",
        "R1\tBridging Arg1:T2 Arg2:T1",
    ]
    Path("a.ann").write_text("\n".join(lines))
    assert main(["convert", "a.ann", "-o", "b.ann"]) == 0
    assert Path("b.ann").read_text().splitlines() == lines
    assert names(corefviz.read("a.ann").documents[0]) == ["Barack Obama", None]


def test_a_name_goes_to_the_entity_with_most_of_its_mentions_in_any_order_of_systems():
    systems = [
        system("a", [[LIZZY, THEY, HER], [JANE]], names={LIZZY: "lizzy", JANE: "jane"}),
        system("b", [[LIZZY, HER], [THEY]], names={LIZZY: "Lizzy"}, comments={HER: "sure?"}),
        system("c", [[LIZZY, HER], [JANE]], names={HER: "Eliza"}, comments={HER: "or Jane"}),
    ]
    for order in permutations(systems):
        merged = align(order).documents[0].annotated([[LIZZY, HER], [JANE], [THEY]])
        assert names(merged) == ["Lizzy", "jane", None]
        assert merged.mention_layers.comments == {HER: "or Jane\nsure?"}


def test_a_persons_names_and_comments_win():
    [aligned] = align([read(GUM)]).documents
    own = aligned.annotated(ENTITIES, names={HER: "Lizzy", (1, 1): "gone"}, comments={JANE: "hm"})
    assert names(own) == ["Lizzy", None, "Longbourn (house)", None, None]
    assert own.mention_layers.comments == {JANE: "hm"}
    assert names(aligned.annotated([[(5, 5)]])) == ["Longbourn (house)"]


def test_a_relation_lasts_while_its_entities_do():
    def left(entities):
        return align([read(GUM)]).documents[0].annotated(entities).mention_layers.relations

    assert left([[HER], [JANE], [THEY], [DOOR]]) == {
        THEY: (Relation("SplitAnte", HER), Relation("SplitAnte", JANE))
    }
    assert left([[LIZZY, JANE], [THEY], [HALL, DOOR]]) == {}


@pytest.mark.parametrize("method", ["auto", "paper"])
def test_a_merge_keeps_the_annotation_of_a_system_with_other_tokens(method):
    split = ["Liz", "zy", *WORDS[1:]]
    moved = [[(a + (a > 0), b + 1) for a, b in entity] for entity in ENTITIES]
    others = [Corpus(name, [Document("story", split, moved)]) for name in "ab"]
    others[1] = Corpus("b", [Document("story", split, [*moved, [(2, 2)]])])
    options = {"lone": "keep"} if method == "paper" else {}
    [merged] = corefviz.merge([*others, read(GUM)], method=method, **options)
    layers = merged.mention_layers
    assert layers.names[0, 1] == layers.names[10, 10] == "Elizabeth Bennet"
    assert layers.relations[10, 11] == (Relation("Bridge:part", (5, 6)),)
    assert layers.attributes[0, 1] == {"infstat": "new"}


@pytest.mark.parametrize("has_words", [True, False])
@pytest.mark.parametrize("output", ["out.conllu", "out.jsonl", "out.markup"])
def test_nothing_of_the_key_reaches_a_merge(output, has_words):
    Path("key.conllu").write_text(GUM, "utf-8")
    for name, entities in (("a", ENTITIES), ("b", ENTITIES[:-1])):
        record = {"doc_key": "story", "clusters": entities} | (
            {"tokens": WORDS} if has_words else {}
        )
        Path(f"{name}.jsonl").write_text(json.dumps(record))
    assert main(["merge", "a.jsonl", "b.jsonl", "--key", "key.conllu", "-o", output]) == 0
    [merged] = corefviz.read(output)
    assert LIZZY in merged.mentions
    assert not merged.mention_layers.is_annotated
    assert "salient" not in Path(output).read_text("utf-8")


def test_the_golds_names_do_not_pass_to_a_prediction_in_its_record():
    gold = json.loads(format_corpus(read(GUM), "jsonlines", "out")[0])
    [beside] = read(json.dumps(gold | {"predicted_clusters": ENTITIES}))
    over = read(json.dumps(gold | {"clusters": [[LIZZY, JANE], [HALL]]}))
    assert not beside.mention_layers.is_annotated
    assert not over["story"].mention_layers.is_annotated
    assert "characters does not describe the entities in clusters" in over.notes[0]
    again, _ = through(beside.with_names({JANE: "Jane"}), "jsonlines")
    assert names(again)[:2] == [None, "Jane"]


def test_a_saved_state_keeps_it_all():
    story = read(GUM)["story"].with_comments({HER: "Whose?"})
    saved = ExportClient([Corpus("a", [story]), Corpus("b", [BARE])]).save()

    def reopened(content):
        return read_lists(msgspec.json.decode(content, type=SavedState))[0].items[0].corpus["story"]

    assert reopened(saved).mention_layers == story.mention_layers
    damaged = json.loads(saved)
    damaged["inputs"][0]["documents"][0]["mentions"]["annotation"][0]["relations"] = [["Bridge", 6]]
    with pytest.raises(corefviz.CorefError, match="past its last mention"):
        reopened(json.dumps(damaged))
