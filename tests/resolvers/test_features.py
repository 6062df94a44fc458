import re
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefviz.formats.files.corpora import read_corpus
from corefviz.formats.filetypes.markup import parse_markup
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.mentions import Repairs
from corefviz.model import Document
from corefviz.model.layers import Layers
from corefviz.resolvers.features.attributes import describe_mentions
from corefviz.resolvers.features.constructions import Construction
from corefviz.resolvers.features.pairs import TraitMatch
from corefviz.resolvers.features.rows import (
    FEATURE_LEVELS,
    Position,
    SpeakerMatch,
    find_candidates,
    link_features,
)
from corefviz.resolvers.features.salience import SalienceRank, SemanticMatch
from corefviz.resolvers.features.strings import StringMatch
from corefviz.resolvers.features.syntax import Kind
from corefviz.resolvers.links import candidate_links


def marked(text, **layers):
    """Each layer is given as one string, with a value for each token."""
    (document,) = parse_markup(InputFile(text, "example", Repairs("example")))
    values = {name: tuple(layer.split()) for name, layer in layers.items()}
    assert all(len(layer) == len(document.words) for layer in values.values())
    if "heads" in values:
        values["heads"] = tuple(int(head) - 1 for head in values["heads"])
    return replace(document, layers=Layers(**values))


def link(document):
    """The features of the link between the only two mentions that are marked as one entity."""
    (pair,) = (entity for entity in document.entities if len(entity) == 2)
    mentions = describe_mentions(document, document.mentions)
    links = candidate_links(len(mentions))
    earlier, later = sorted(map(mentions.spans.index, pair))
    (at,) = np.flatnonzero((links.anaphor == later) & (links.antecedent == earlier))
    return {name: column[at] for name, column in link_features(mentions, links).items()}


def rows(document):
    return find_candidates(document).rows


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("the old mill", "the old mill", StringMatch.EXACT),
        ("an old mill", "the old mill", StringMatch.SAME_WORDS),
        ("an old mill", "the mill", StringMatch.FEWER_MODIFIERS),
        ("a mill", "the old mill", StringMatch.MORE_MODIFIERS),
        ("the old mill", "the new mill", StringMatch.OTHER_MODIFIERS),
        ("two mills", "three mills", StringMatch.CONFLICT),
        ("Miss Lee", "Mrs. Lee", StringMatch.CONFLICT),
        ("Ann Lee", "Ann", StringMatch.PART_OF_NAME),
        ("Lee", "young Ann Lee", StringMatch.SAME_NAME),
        ("the Society of Canal Keepers", "the SCK", StringMatch.ACRONYM),
        ("the use of sand", "the US", StringMatch.NONE),
        ("the mill", "the mill pond", StringMatch.SOME_WORD),
        ("the mill", "the pond", StringMatch.NONE),
    ],
)
def test_string_match(first, second, expected):
    assert link(marked(f"We saw [{first}|x]. We liked [{second}|x]."))["string_match"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Ann Lee|x], [the mayor|x], spoke.", Construction.APPOSITION),
        ("[Ann Lee|x] [herself|x] spoke.", Construction.APPOSITION),
        ("[Ann|x] is also [a pilot|x].", Construction.PREDICATION),
        ("[Ann|x] is not [a pilot|x].", Construction.NONE),
        ("[Ann|x] served as [mayor|x].", Construction.ROLE),
        ("We saw [the old town|x] ([Altstadt|x]).", Construction.SIDE_BY_SIDE),
        ("We saw [Paris|x], [Rome|x], and [Oslo].", Construction.NONE),
    ],
)
def test_constructions_in_bare_words(text, expected):
    assert link(marked(text))["construction"] == expected


@pytest.mark.parametrize(
    ("text", "heads", "relations", "expected"),
    [
        (
            "[Ann|x] was for [many years] [a pilot|x]",
            "7 7 5 5 7 7 0",
            "nsubj cop case amod obl det root",
            Construction.PREDICATION,
        ),
        ("[Ann|x] was in [Rome|x]", "4 4 4 0", "nsubj cop case root", Construction.NONE),
        ("[Ann|x] was never [mayor|x]", "4 4 4 0", "nsubj cop advmod root", Construction.NONE),
        (
            "[We] elected [Ann|x] [mayor|x]",
            "2 0 2 2",
            "nsubj root obj xcomp",
            Construction.PREDICATION,
        ),
        (
            "[Bombay|x], now [Mumbai|x]",
            "0 4 4 1",
            "root punct advmod appos",
            Construction.APPOSITION,
        ),
        (
            "[It|x] is hard [to swim|x]",
            "3 3 0 5 3",
            "expl cop root mark csubj",
            Construction.EXTRAPOSITION,
        ),
    ],
)
def test_constructions_in_a_parse(text, heads, relations, expected):
    assert link(marked(text, heads=heads, relations=relations))["construction"] == expected


def test_heads_alone_find_the_head_of_a_phrase():
    text = "[The attorney general|x] met [the attorney|x]"
    assert link(marked(text))["string_match"] < StringMatch.CONFLICT
    assert link(marked(text, heads="2 4 2 0 6 4"))["string_match"] == StringMatch.FEWER_MODIFIERS


@pytest.mark.parametrize(
    "layer", [{"tags": "DT NNS VBD PRP"}, {"morphology": "_ Number=Plur _ Number=Plur"}]
)
def test_tags_tell_a_number_that_spelling_hides(layer):
    text = "[The sheep|x] hid [themselves|x]"
    assert link(marked(text))["salience"] == SalienceRank.OUT
    assert link(marked(text, **layer))["salience"] == SalienceRank.FAR_AHEAD


def test_a_verb_matches_the_noun_made_from_it():
    features = link(marked("We [announced|x] it. [The announcement|x] failed."))
    assert features["antecedent_kind"] == Kind.CLAUSE + 1
    assert features["string_match"] == StringMatch.STEM


@pytest.mark.parametrize(
    ("text", "leads"),
    [
        ("[Mary|x] met [John]. [She|x] smiled.", True),
        ("[Mary] met [John|x]. [She|x] smiled.", False),
        ("[Mary|x] saw [her|x].", False),
        ("[Mary|x] saw [herself|x].", True),
        ("[Mary] met [a man who loves [his|x] dog|x].", True),
        ("[The mill] shut. [We left the town|x]. [This|x] was sad.", True),
        ("[The rope|x] broke on [Monday]. [It|x] was old.", True),
    ],
)
def test_salience(text, leads):
    assert (link(marked(text))["salience"] >= SalienceRank.JUST_AHEAD) == leads


def test_a_name_takes_the_gender_of_the_pronouns_that_follow_it():
    story = "Then [Okoro] lost [her] key. [A man] found [Okoro|x]. [{}|x] smiled."
    assert link(marked(story.format("She")))["agreement"] == TraitMatch.SAME
    assert link(marked(story.format("He")))["salience"] == SalienceRank.OUT


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We live in [Tromsk|x]. [The city|x] is cold.", SemanticMatch.SAME_CATEGORY),
        ("We saw [a film|x]. [The movie|x] was long.", SemanticMatch.SYNONYM),
        ("We met [Ann Lee|x]. [The city|x] is cold.", SemanticMatch.NONE),
    ],
)
def test_descriptions_with_another_head(text, expected):
    assert link(marked(text))["meaning"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[I|x] do. [I|x] do. [I] do.", SpeakerMatch.REPEATED),
        ("[I|x] do. [I] do. [I|x] do.", SpeakerMatch.OTHER_SPEAKER),
        ("[I|x] do. [I] do. [You|x] do.", SpeakerMatch.EXCHANGED),
        ("[I|x] do. [I] do. [Lee|x] does.", SpeakerMatch.NAMED),
    ],
)
def test_speakers_from_the_file(text, expected):
    assert link(marked(text, speakers="AnnLee " * 6 + "Bob " * 3))["voice"] == expected


def test_an_addressee_from_the_file_overrules_the_guess():
    text, speakers = "[I|x] do. [You|x] do.", "Ann Ann Ann Bob Bob Bob"
    assert link(marked(text, speakers=speakers))["voice"] == SpeakerMatch.EXCHANGED
    assert (
        link(marked(text, speakers=speakers, addressees="Cy " * 6))["voice"] == SpeakerMatch.NOTHING
    )


def test_quotations_have_speakers_and_headings_have_none():
    assert link(marked("“[I|x] am late,” said [the old man|x]."))["voice"] == SpeakerMatch.NAMED
    assert link(marked("[Harbour|x]: open daily. [I|x] like it."))["voice"] == SpeakerMatch.NOTHING


def test_dummy_pronouns_and_modifiers_are_told_apart():
    assert link(marked("[The sky|x] cleared. [It|x] seems that we won."))["position"] == (
        Position.DUMMY_PRONOUN
    )
    assert link(marked("We like [tea|x]. We own a [tea|x] shop."))["position"] == (
        Position.ONE_MODIFIER
    )


def test_links_with_nothing_in_their_favour_share_a_row():
    document = marked("[Ann] saw [the mill] by [two ponds]. [We] bought [a kite].")
    candidates = find_candidates(document)
    assert len(np.unique(candidates.rows[candidates.links.anaphor == 4], axis=0)) == 1


STORY = marked(
    "[Ann Lee], [the mayor], said [she] was [a friend of [the city]]. [It] thanked [her]."
)
LENGTH = len(STORY.words)


@pytest.mark.parametrize("name", [field.name for field in fields(Layers)])
@pytest.mark.parametrize("filler", ["", "X"])
def test_a_layer_of_placeholders_is_like_no_layer(name, filler):
    layer = (-1 if name == "heads" else filler,) * LENGTH
    assert np.array_equal(rows(replace(STORY, layers=Layers(**{name: layer}))), rows(STORY))


def layer_of(values):
    return st.just(()) | st.tuples(*[values] * LENGTH)


def layer_from(text):
    return layer_of(st.sampled_from(["", *text.split()]))


@given(
    st.builds(
        Layers,
        lemmas=layer_from("_ be city"),
        universal_tags=layer_from("X NOUN PROPN VERB PART"),
        tags=layer_from("NNS NNP VBD POS"),
        morphology=layer_from("Number=Plur junk"),
        heads=layer_of(st.integers(-2, LENGTH)),
        relations=layer_from("nsubj cop conj xcomp appos flat acl csubj expl obl case"),
        speakers=layer_from("Ann_Lee 7"),
        addressees=layer_from("Ann_Lee Bob"),
    )
)
def test_any_layers_give_small_integers(layers):
    assert rows(replace(STORY, layers=layers)).max() < FEATURE_LEVELS


def test_a_file_without_words_matches_nothing():
    document = Document("wordless", ("",) * 4, [[(0, 1), (3, 3)]])
    assert link(document)["string_match"] == StringMatch.NONE


def without_annotation(line):
    """Of `Entity=`, only the brackets and ids; and no `Bridge=` or `SplitAnte=`."""
    line = re.sub(r"Entity=[^|\n]*", lambda m: re.sub(r"(\(\d+)-[^()]*", r"\1", m[0]), line)
    return re.sub(r"(Bridge|SplitAnte)=[^|\n]*", "Note=none", line)


def test_nothing_but_the_spans_of_the_annotation_reaches_a_feature(data, tmp_path):
    for path in (data / "gum/dev").iterdir():
        stripped = without_annotation(path.read_text(encoding="utf-8"))
        assert "-giv:" not in stripped
        (tmp_path / path.name).write_text(stripped, encoding="utf-8")
    for full, bare in zip(read_corpus(data / "gum/dev"), read_corpus(tmp_path), strict=True):
        expected = rows(full)
        for changed in (
            bare,
            full.with_entities([full.mentions]),
            full.with_entities(zip(full.mentions)),
        ):
            assert np.array_equal(rows(changed), expected)


def test_gum_has_few_distinct_rows(data):
    found = {row.tobytes() for text in read_corpus(data / "gum/train") for row in rows(text)}
    assert len(found) < 30_000
