"""Plain text in: telling it from annotation, and resolving it from each front end."""

import json
import textwrap
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.cli.main import main
from corefviz.formats.files.plain_text import is_plain
from corefviz.resolvers.peers import NAMES
from corefviz.resolvers.plain_text import resolving
from corefviz.resolvers.plain_text.passages import plain_passage
from tests.app.export_client import ExportClient
from tests.data import SAMPLES

STORY = (
    "Dr. Mara Ellis found a boat near the harbour. She didn't know who owned it. "
    '"I will mend it," she told Tom. He laughed, and his dog barked at her.'
)
OTHER = "The captain lost his hat. He never saw it again."
CASES = SAMPLES / "cases"


def readings(text):
    """Each resolver's entities, by their letters."""
    return [
        [["".join(filter(str.isalpha, story.text(s))) for s in each] for each in story.entities]
        for [story] in corefviz.run_resolvers({"story": text})
    ]


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        "Hi.",
        "[1] Smith left.[2][3] He came back [4, 7] [sic] in 1990.[citation needed]",
        "# A title\n\nSee [the report](https://example.org/a_b) and [its sequel](http://a.b).",
        "\tIt rained (2019)\n\tIt froze (Smith 2020)\nHome | News",
        "All-Star (2015)\nHit for the cycle in June 2015\nWorld Series champion (2013)",
        "1\tIn the beginning was the word.\n2\tAnd it was good.",
        "猫が来た。",
    ],
)
def test_prose_is_plain(text):
    assert is_plain(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{STORY} [Mara|m left.",
        f"{STORY} Mara | m] left.",
        f"{STORY} [Mara]_1 left.",
        f"{STORY} [Mara](#cluster_0 left.",
        "[Mara mended [her boat].",
        "(0 Mara 0) mended (0 her 0) boat.",
        '<COREF ID="1">Mara</COREF> left the harbour early in the morning.',
        'lost its beginning"]], "clusters": [[[0, 0]]]}',
        "Mara\t(0)\nmended\t-\neverything\t-",
        "Mara B-PER\nmended O\neverything O",
        "12 34 56",
    ],
)
def test_damaged_or_unknown_annotation_is_not_plain(text):
    assert not is_plain(text)


def test_no_sample_is_plain_for_having_lost_its_beginning():
    for file in CASES.glob("*/*"):
        text = file.read_text("utf-8-sig")
        assert not any(is_plain(text[cut:]) for cut in (0, 2, 40, len(text) // 2)), file


@pytest.mark.parametrize(
    "text",
    [
        STORY.replace("'", "’").replace('"I', "“I").replace(',"', ",”"),
        textwrap.fill(STORY, 30).replace("\n", "\r\n"),
        STORY.replace("harbour.", "harbour.[1][2]").replace("Tom.", "Tom [Lee 2013]."),
        STORY.replace("She ", "_She_ ").replace("Tom", "**Tom**"),
        STORY.replace("harbour", "har-\nbour").replace("laughed", "laugh\xaded"),
        STORY.replace("it. ", "it.\n\n").replace("Dr. ", "\ufeffDr.\xa0"),
    ],
)
def test_typesetting_changes_no_entity(text):
    expected = readings(STORY)
    assert all(any(len(entity) > 1 for entity in output) for output in expected)
    assert readings(text) == expected


def test_headings_end_a_sentence_and_abbreviations_do_not():
    text = "Chapter One\nGov. Lee read No. 5 on Jan. 3, and then he showed it to\nAnn. She smiled."
    document = plain_passage("d", text, "d").document
    assert [document.words[start] for start in document.sentence_starts] == [
        "Chapter",
        "Gov.",
        "She",
    ]


@given(st.lists(st.sampled_from([*"a B.\n_*-\xad猫ﬁ#", "[1]", "Gov.", "He "]), max_size=12))
def test_a_passage_keeps_every_character(pieces):
    text = "".join(pieces) + " it"
    passage = plain_passage("d", text, "d")
    assert passage.document.raw.text == text
    assert "".join("".join(passage.document.words).split()) == "".join(text.split())
    assert len(passage.places) == len(passage.read.words)


@pytest.mark.parametrize(
    "text",
    [
        "Marie a trouvé un bateau. Elle l'a réparé avec son frère.",
        "Was will er in der Stadt? Er hat dort ein Boot, und sie fährt es gern.",
        "Zij is in de stad, en hij was bij haar broer in het oude huis.",
        "Маша нашла лодку.",
        "猫が来た。",
    ],
)
def test_another_language_gets_a_warning(text):
    with pytest.warns(corefviz.CorefWarning, match="does not look like English"):
        corefviz.run_resolvers({"story": text})


def test_a_long_text_is_resolved_in_sections_with_progress(monkeypatch):
    passage, shares = plain_passage("d", f"{STORY} {STORY}", "d"), []
    half = len(passage.places) // 2
    monkeypatch.setattr(resolving, "LONGEST_SECTION", half)
    outputs, [note] = resolving.resolve_passages([passage], shares.append)
    assert shares == pytest.approx([n / 6 for n in range(7)])
    assert "2 sections" in note.message
    for [long], [short] in zip(outputs, corefviz.run_resolvers({"d": STORY}), strict=True):
        again = (tuple((a + half, b + half) for a, b in entity) for entity in short.entities)
        assert long.entities == (*short.entities, *again)


def test_the_command_writes_a_file_for_each_resolver(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("more").mkdir()
    Path("story.txt").write_bytes(b"\xef\xbb\xbf" + STORY.replace(". S", ".\r\nS").encode())
    Path("more/story.txt").write_text(OTHER)
    assert main(["resolve", "story.txt", "more", "-o", "out/"]) == 0
    printed = capsys.readouterr()
    assert "small and made for English" in printed.out
    assert "warning" not in printed.err
    files = {file.stem: file for file in Path("out").iterdir()}
    assert set(files) == set(NAMES)
    record = json.loads(files[NAMES[0]].read_text("utf-8").partition("\n")[0])
    assert record["text"] == STORY.replace(". S", ".\nS")
    found = [[record["text"][start:end] for start, end in own] for own in record["clusters"]]
    assert found == record["clusters_strings"] != []
    for output in corefviz.run_resolvers({"story": STORY, "story-2": OTHER}):
        assert corefviz.read(files[output.name]).documents == output.documents


def test_an_annotated_file_gives_its_words_and_a_damaged_one_is_refused(tmp_path, capsys):
    key = corefviz.read(CASES / "clean" / "key.conll")
    with warnings.catch_warnings(action="ignore"):
        output, *_ = corefviz.run_resolvers(CASES / "clean" / "key.conll")
    assert [document.words for document in output] == [document.words for document in key]
    damaged = CASES / "close-without-open" / "response.conll"
    assert main(["resolve", str(damaged), "-o", str(tmp_path / "out")]) == 1
    assert "line 3" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
    with pytest.raises(corefviz.CorefError, match="give the text itself in a dict"):
        corefviz.run_resolvers(STORY * 9)


@pytest.mark.parametrize("text", [STORY, f"{STORY} [1]"])
@pytest.mark.parametrize("given", ["texts", "texts/story.txt"])
def test_plain_text_in_the_place_of_a_system_is_sent_to_resolve(text, given, tmp_path, capsys):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/story.txt").write_text(text)
    assert main(["serve", str(tmp_path / given)]) == 1
    assert f"corefviz resolve {tmp_path / given} -o" in capsys.readouterr().err


def test_brats_two_files_are_one_input_on_the_data_tab():
    ann = b"T1\tX 0 3\tTom\nT2\tX 8 11\this\n*\tCoref T1 T2\n"
    client = ExportClient()
    screen = client.upload({"a.txt": b"Tom fed his dog.", "b.txt": STORY.encode(), "a.ann": ann})
    assert sorted(row["name"] for row in screen["inputs"]) == sorted(["a", *NAMES])
    assert screen["errors"] == []


def test_texts_on_the_data_tab_join_the_same_three_systems(tmp_path):
    client = ExportClient()
    client.upload({"a.txt": STORY.encode(), "b.txt": OTHER.encode()})
    client.upload({"pasted": b"Ann met Bob, and she thanked him."}, "text")
    (tmp_path / "a.txt").write_text("A cat came in, and it purred.")
    client.ask("Data", "addPath", path=str(tmp_path / "a.txt"))
    client.listed()
    screen = client.upload({"again.txt": OTHER.encode()})
    assert ([row["name"] for row in screen["inputs"]], screen["textsOpened"]) == (list(NAMES), 4)
    merging = client.shell.workspace.merging
    assert merging.collections[0].labels == ("a", "b", "Ann met Bob, and she", "a-2")
    assert merging.selection.document == "b"
    client.reopen(client.save())
    assert client.listed()["inputs"][0]["source"].endswith("for English, run on your 4 texts")
    screen = client.upload({"broken.txt": f"{STORY} [She|mara left.".encode()})
    assert "broken.txt, line 1" in screen["errors"][0]
    assert screen["textsOpened"] == 4
