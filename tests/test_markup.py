from pathlib import Path

import pytest

import corefviz


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "story.txt").write_text(text, encoding="utf-8")
        return corefviz.read(tmp_path / "story.txt")

    return read_text


def entities(document):
    return [[document.text(span) for span in entity] for entity in document.entities]


def sentences(document):
    return [document.text((sentence[0], sentence[-1])) for sentence in document.sentences]


def test_the_sample_of_version_1():
    harbour, cafe = corefviz.read(Path(__file__).parent / "samples" / "markup-1.txt")
    assert (harbour.name, cafe.name) == ("harbour", "café")
    assert sentences(harbour) == [
        "Dr. Mara Ellis repaired the ferry 's engine on Monday .",
        "She did n't like it .",
    ]
    assert entities(harbour) == [
        ["Dr. Mara Ellis", "She"],
        ["the ferry 's"],
        ["the ferry 's engine", "it"],
        ["Monday"],
    ]
    assert sentences(cafe) == ["Zoë paid $ 3.50 for her well-known [ sic ] bun ..."]
    assert entities(cafe) == [["Zoë", "her"], ["her well-known [ sic ] bun"]]


def test_a_file_without_a_heading_is_named_after_itself(read):
    assert [document.name for document in read("[It] rained.")] == ["story"]


@pytest.mark.parametrize(
    "text",
    [
        "[She|s]'s seen [Mara|m]'s boat.",
        "[She's|s] seen [Mara's|m] boat.",
        "She's seen Mara's [boat].",
    ],
)
def test_where_the_brackets_stand_does_not_change_the_tokens(read, text):
    assert sentences(read(text)["story"]) == ["She 's seen Mara 's boat ."]


def test_combining_marks_stay_in_their_word(read):
    words = ("Zoe\u0308-Anne", "हिन्दी")
    assert read(f"[{words[0]}] {words[1]}")["story"].words == words


def test_a_mention_may_run_over_a_line_break(read):
    assert entities(read("[the old\nferry|f] and [it|f]")["story"]) == [["the old ferry", "it"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a|x]\n[b c\nd", r"line 2: '\[' opens a mention that is never closed"),
        ("[a|x]\n\nb|x]", r"line 3: '\]' closes no mention"),
        ("[a|] b", r"line 1: '\|' must be followed by a label"),
        ("[a|x] [|x]", "line 1: a mention has no words"),
        ("#! corefviz-markup 2\n[a]", "line 1: this is markup version 2"),
        ("# a\n[x]\n# a\n[y]", "2 documents named a"),
        ("Nothing is marked here.", "neither CoNLL-2012"),
    ],
)
def test_mistakes_are_named_with_their_place(read, text, message):
    with pytest.raises(corefviz.CorefError, match=rf"story\.txt.*{message}"):
        read(text)
