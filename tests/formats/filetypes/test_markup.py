import pytest

import corefviz
from tests.data import SAMPLES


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
    harbour, cafe = corefviz.read(SAMPLES / "markup-1.txt")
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
    assert sentences(cafe) == ["Zoë paid $ 3.50 for her well - known [ sic ] bun ..."]
    assert entities(cafe) == [["Zoë", "her"], ["her well - known [ sic ] bun"]]


def test_a_file_without_a_heading_is_untitled(read):
    assert [document.name for document in read("[It] rained.")] == ["untitled"]


@pytest.mark.parametrize(
    "text",
    [
        "[She|s]'s seen [Mara|m]'s boat.",
        "[She's|s] seen [Mara's|m] boat.",
        "She's seen Mara's [boat].",
    ],
)
def test_where_the_brackets_stand_does_not_change_the_tokens(read, text):
    assert sentences(read(text)["untitled"]) == ["She 's seen Mara 's boat ."]


def test_combining_marks_stay_in_their_word(read):
    words = ("Zoe\u0308lle", "हिन्दी")
    assert read(f"[{words[0]}] {words[1]}")["untitled"].words == words


def test_a_mention_may_run_over_a_line_break(read):
    assert entities(read("[the old\nferry|f] and [it|f]")["untitled"]) == [["the old ferry", "it"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a|x]\n[b c\nd", r"line 2: '\[' opens a mention that is never closed"),
        ("[a|x]\n\nb|x]", r"line 3: '\]' closes no mention"),
        ("[a|] b", r"line 1: '\|' must be followed by a label"),
        ("[a|x] [|x]", "line 1: a mention has no words"),
        ("#! corefviz-markup 2\n[a]", "line 1: this is markup version 2"),
        ("# a\n[x]\n# a\n[x]", "line 3: a document named a already began on line 1"),
        ("[a]1 and [b]1", "line 1: a label goes inside the brackets"),
        ("# story\n# by Alice\n[a]", "line 1: a line that starts with '#' begins a document"),
        ("Nothing is marked here.", "no annotation that we know"),
    ],
)
def test_mistakes_are_named_with_their_place(read, text, message):
    with pytest.raises(corefviz.CorefError, match=rf"story\.txt.*{message}"):
        read(text)


def test_a_mention_may_end_at_a_hyphen_and_labels_ignore_case(read):
    [cut], [whole] = (
        read("[London|L]-based firms love [it|l] (1)"),
        read("[London-based firms] love it (1)"),
    )
    assert cut.words == whole.words
    assert entities(cut) == [["London", "it"]]


def test_the_spacing_is_kept_for_display(read):
    [document] = read("[<script>|x] and [$x$|x]\ncost 5 %")
    pieces = (
        " " * spaced + word for spaced, word in zip(document.spaced, document.words, strict=True)
    )
    assert "".join(pieces) == " <script> and $x$ cost 5 %"


def test_a_named_text_may_have_no_mentions(read):
    with pytest.warns(corefviz.CorefWarning, match="no mention is marked"):
        assert read("# story\nIt rained.")["story"].entities == ()


def test_in_a_folder_files_name_their_documents_and_a_readme_is_skipped(tmp_path):
    (tmp_path / "rain.txt").write_text("[It] rained.")
    (tmp_path / "README.md").write_text("Run 3 [final]")
    with pytest.warns(corefviz.CorefWarning, match="README.md: skipped"):
        assert [document.name for document in corefviz.read(tmp_path)] == ["rain"]
