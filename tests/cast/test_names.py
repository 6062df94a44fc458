from dataclasses import replace

import pytest

from corefviz.cast.names import Names
from corefviz.model import Document, Layers, MentionLayers, Shaped


def marked(text, **fields):
    """A document of one entity, whose mentions stand in square brackets."""
    words, spans = [], []
    for word in text.split():
        if word == "[":
            first = len(words)
        elif word == "]":
            spans.append((first, len(words) - 1))
        else:
            words.append(word)
    return Document("story", words, [spans], **fields)


def naming(document):
    return Names(document).of(document.entities[0])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[ Mara ] said [ she ] would , and [ she ] did", "Mara"),
        ("It was [ Elizabeth 's ] , said [ Lizzy ] to [ my dear Elizabeth ] .", "Elizabeth"),
        ("[ Mr. Bennet ] saw Mrs. Bennet , and [ he ] left", "Mr. Bennet"),
        ("So [ Mr . Jones , of the Manor Farm ] slept", "Mr. Jones"),
        ("He met [ Lady Catherine de Bourgh ] there", "Lady Catherine de Bourgh"),
        ("It was [ a nephew of Lady Catherine ] , and [ he ] left", "a nephew of Lady Catherine"),
        ("It was [ Jane 's aunt ] , and [ she ] left", "Jane's aunt"),
        ("[ Poor Jane ] wept , the poor girl", "Jane"),
        ("[ New York ] is new , so I like New York", "New York"),
        ("[ Rain ] fell , and then [ the rain ] and more rain", "the rain"),
        ("[ The captain ] , said [ his friend ] , and [ I ] and [ I ] agree", "the captain"),
        ("[ I ] know that [ I ] lost [ my ] way", "I"),
        ("It was [ her Ladyship ] , said [ the old woman ]", "the old woman"),
        ("[ CONTI . ] Ich bin [ der Maler ] , ja [ der Maler ] , sagt Conti .", "Conti"),
        ("[ DER PRINZ . ] Es ist der Prinz , und [ er ] ist nicht hier", "der Prinz"),
        ("[ the doctor ] is [ mr. darcy ] , and [ the doctor ] is in", "mr. darcy"),
        ("[ 他 ] 说 [ 他 ] 是 [ 老师 ]", "老师"),
        ("[ hän ] sanoi , että [ hän ] on [ opettaja ]", "opettaja"),
        ("___ [ ___ ] ___ [ ___ ___ ]", "#1"),
    ],
)
def test_an_entity_is_called_by_its_commonest_name_or_best_description(text, name):
    assert naming(marked(text)).name == name


def test_aliases_are_names_before_descriptions_and_never_pronouns():
    story = marked("[ She ] was [ the girl ] , [ Lizzy ] or [ Eliza ] or [ Eliza ] , [ the girl ]")
    found = naming(story)
    assert found.aliases == (("Lizzy", 1), ("the girl", 2))
    assert (found.name, story.text(found.mention)) == ("Eliza", "Eliza")


def test_a_given_name_wins():
    story = marked("[ Mara ] said [ she ] would")
    named = replace(story, mention_layers=MentionLayers(names={(2, 2): "the pilot"}))
    assert naming(named)[:2] == ("the pilot", (("Mara", 1),))
    assert Names(named).of(story.entities[0], "Captain").name == "Captain"


def test_tags_tell_names_where_capitals_cannot():
    tags = Layers(universal_tags=("NOUN", "VERB", "NOUN", "VERB", "PROPN"))
    assert naming(marked("[ 老师 ] 说 [ 老师 ] 是 [ 王明 ]", layers=tags)).name == "王明"


def test_a_zero_is_a_pronoun_and_not_the_word_beside_it():
    zero = Shaped([((0, 1), (0, 1))])
    names = Names(Document("story", ["Mara", "llegó"], [[zero]]))
    assert (names.kind(zero), names.of([zero]).name) == ("pronoun", "∅")
