import re
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.cast.bearers import mentions_meaning
from corefviz.cast.doubts import divisions, doubts
from corefviz.cast.evidence import Evidence
from corefviz.cast.names import Names
from corefviz.cast.suggestions import suggestions
from corefviz.model import Document, entity_numbers, make_partition
from tests.cast.accepting import accepted


def story(text):
    """Each mention is written as words_with_underscores/ENTITY."""
    words, entities = [], defaultdict(list)
    for item in text.split():
        phrase, _, entity = item.partition("/")
        first, words = len(words), words + phrase.split("_")
        if entity:
            entities[entity].append((first, len(words) - 1))
    starts = [token + 1 for token, word in enumerate(words[:-1]) if word == "."]
    return Document("story", words, entities.values(), starts)


def alone(document):
    return Evidence(Names(document), [document.entities])


def titles(document, **said):
    return [each.title for each in suggestions(alone(document), document.entities, **said)]


FUSED = story(
    "In the morning Ann/1 rose , and she/1 fed her/1 hens . At noon Ann/1 met Mary/1 in the lane . "
    "It was late in the day when Mary/1 came home , and she/1 was tired . So Ann/1 slept ."
)
PARTED = story("In town Elizabeth/1 read , and she/1 smiled . At home Lizzy/2 sang her/2 song .")


@pytest.mark.parametrize(
    ("one", "other", "is_joined"),
    [
        ("Elizabeth", "Lizzy", True),
        ("Mary", "Martha", False),
        ("Robert", "Bob", True),
        ("Mr._Darcy", "Darcy", True),
        ("Sherlock_Holmes", "Mr._Holmes", True),
        ("European_Space_Agency", "ESA", True),
        ("Mr._Bennet", "Mrs._Bennet", False),
        ("Jane_Long", "Ann_Long", False),
        ("Mrs._Long", "Ann_Long", False),
        ("Sultan_of_Oman", "Oman", False),
        ("Ann", "Mary", False),
    ],
)
def test_forms_of_one_name_are_joined(one, other, is_joined):
    text = f"At noon {one}/1 came to the town , as she/1 said . In the night {other}/2 left it ."
    is_male = re.match(r"Mr\.|Robert|Sherlock", one)
    pronoun = "he" if is_male else "it" if one.startswith("Euro") else "she"
    found = titles(story(text.replace("she/", f"{pronoun}/")))
    assert [title.split()[0] for title in found] == ["Join"] * is_joined


def test_a_split_takes_the_pronouns_that_go_with_the_name():
    [split] = suggestions(alone(FUSED), FUSED.entities)
    assert split.title == "Split Mary from Ann"
    assert [FUSED.text(span) for span in split.spans] == ["Mary", "Mary", "she"]
    assert mentions_meaning(alone(FUSED), FUSED.entities[0], "Mary") == split.spans
    assert suggestions(alone(FUSED), accepted(split, FUSED.entities)) == []


def test_a_name_that_is_split_off_goes_to_its_own_entity():
    text = story("So Ann/1 met Mary/1 at the mill . Then Ann/1 left . At the inn Mary/2 sat .")
    split = suggestions(alone(text), text.entities)[0]
    assert (split.kind, split.into) == ("split", text.entities[1][0])


def test_an_exclamation_is_no_name_to_split_off():
    assert titles(story("Ah/1 , said the girl to Ann/1 . And then Ann/1 went to the mill .")) == []


def test_a_man_and_a_woman_without_names_are_split():
    text = story("The man knew he/1 was late , and she/1 took his/1 hat to the hall .")
    assert titles(text) == ["Split “she” from he"]


def test_a_dismissal_holds_when_edits_change_the_mentions_that_stand_for_the_sides():
    evidence = alone(FUSED)
    [split] = suggestions(evidence, FUSED.entities)
    assert titles(FUSED, dismissed=[frozenset(split.pair)]) == []
    first, *rest = FUSED.entities[0]
    [earlier] = suggestions(evidence, (tuple(rest),))
    assert first == split.pair[0] not in earlier.pair
    assert titles(FUSED, dismissed=[earlier.pair]) == []
    [join] = suggestions(alone(PARTED), PARTED.entities)
    assert titles(PARTED, dismissed=[join.pair]) == []
    assert titles(PARTED, dismissed=[[entity[-1] for entity in PARTED.entities]]) == []


def test_nothing_is_suggested_against_what_a_person_said():
    assert titles(PARTED, corefer=lambda one, other: False) == []
    assert titles(FUSED, corefer=lambda one, other: True) == []
    one, other = (entity[-1] for entity in PARTED.entities)
    assert titles(PARTED, given={one: "Aunt"}) == ["Join Lizzy and Aunt"]
    assert titles(PARTED, given={one: "Aunt", other: "Niece"}) == []
    ann, she = FUSED.entities[0][0], FUSED.entities[0][-2]
    [split] = suggestions(alone(FUSED), FUSED.entities, lambda *pair: {*pair} == {ann, she} or None)
    assert [FUSED.text(span) for span in split.spans] == ["Mary", "Mary"]


def test_each_system_divides_an_entity_and_its_doubts_come_likeliest_first():
    [entity] = FUSED.entities
    ann, mary = (*entity[:4], entity[-1]), entity[4:-1]
    evidence = Evidence(Names(FUSED), [(entity,), (ann, mary), (ann,)])
    told = [
        ([(part.name, len(part.spans)) for part in own.parts], len(own.lacking))
        for own in divisions(evidence, entity)
    ]
    assert told == [([("Ann", 8)], 0), ([("Ann", 5), ("Mary", 3)], 0), ([("Ann", 5)], 3)]
    found = [(FUSED.text(doubt.span), doubt.reason) for doubt in doubts(evidence, entity)]
    assert found == [*[("Mary", "another name than Ann")] * 2, ("she", "seems to mean Mary")]
    assert doubts(evidence, entity, lambda one, other: True) == []


def test_a_lone_system_has_doubts_too():
    text = story("So he/1 took his/1 hat , and it/1 fell , and he/1 left the/1 room .")
    found = [(text.text(d.span), d.reason) for d in doubts(alone(text), text.entities[0])]
    assert found[0] == ("it", "elsewhere it is “he”")


WORDS = "Ann Mary Mr. Mrs. Long he she I the of and , . “ ” 's Lizzy Elizabeth ___ 他"
SPANS = st.tuples(st.integers(0, 17), st.integers(0, 2)).map(lambda own: (own[0], sum(own)))


@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=20, max_size=20),
    st.lists(st.dictionaries(SPANS, st.integers(0, 2)), min_size=2, max_size=3),
)
def test_any_suggestion_can_be_carried_out_or_dismissed(words, groupings):
    entities, *systems = (
        make_partition([span for span in own if own[span] == n] for n in range(3))
        for own in groupings
    )
    evidence = Evidence(Names(Document("any", words)), systems)
    for each in suggestions(evidence, entities):
        before, after = (entity_numbers(own) for own in (entities, accepted(each, entities)))
        stays, moves = each.pair
        assert moves in each.spans
        assert (before[stays] == before[moves]) == (each.kind == "split")
        assert (after[stays] == after[moves]) == (each.kind == "join")
        assert each not in suggestions(evidence, entities, dismissed=[each.pair])
    for entity in entities:
        assert {doubt.span for doubt in doubts(evidence, entity)} <= set(entity)
        assert len(divisions(evidence, entity)) == len(systems)


def test_the_first_suggestions_part_the_main_characters_of_a_novel(data):
    novel = corefviz.read(data / "books" / "maverick-finetuned.jsonl")["pride_and_prejudice_1342"]
    evidence, entities = alone(novel), novel.entities
    for _ in range(5):
        entities = accepted(suggestions(evidence, entities)[0], entities)
    largest = {evidence.names.of(own).name for own in sorted(entities, key=len)[-14:]}
    assert largest >= {
        *("Elizabeth", "Jane", "Lydia", "Lady Catherine", "Mrs. Bennet"),
        *("Mr. Bennet", "Mr. Darcy", "Mr. Bingley", "Mr. Collins", "Wickham"),
    }
