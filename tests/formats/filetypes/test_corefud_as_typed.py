"""CorefUD files that differ from their key in their words, or in how they were typed."""

import re
import warnings

import pytest

import corefviz
from corefviz.datasets.demo import illustration
from tests.data import SAMPLES

KEY = SAMPLES / "zahrada.conllu"
TEXT = KEY.read_text("utf-8")


@pytest.fixture
def scored(tmp_path):
    def score(text, match="head"):
        (tmp_path / "out").write_text(text, "utf-8")
        with warnings.catch_warnings(record=True, action="always") as caught:
            table = corefviz.score(KEY, tmp_path / "out", match=match)
        return table.loc[("out", "mela"), "f1"], " ".join(str(each.message) for each in caught)

    return score


def test_a_changed_word_leaves_the_declared_heads_in_force(scored):
    other_head = TEXT.replace("(e2-place-2", "(e2-place-1")
    assert scored(other_head.replace("\tHned", "\tIhned"))[0] == scored(other_head)[0] < 1
    assert scored(TEXT.replace("\tHned", "\tIhned"))[0] == 1


def test_a_piece_that_ends_inside_a_word_of_the_key_is_reported(scored):
    cut = TEXT.replace("2\tzahradu", "2\tzahra").replace("3\tprý", "3\tduprý")
    assert "is taken for whole words" in scored(cut, "exact")[1]


@pytest.mark.parametrize("cell", ["entity=(e3-x-1)", "A=B;Entity=(e3-x-1)", "Entity=(e9)|(e3-x-1)"])
def test_brackets_outside_the_attribute_are_reported(cell, scored):
    _, said = scored(TEXT.replace("3:advmod\t_", f"3:advmod\t{cell}"))
    assert "line 16" in said
    assert "(e3-x-1)' is left out" in said


@pytest.mark.parametrize("line", ["# newdoc_id = b", "# newdoc id b", "# newdoc id: b"])
def test_a_misspelled_newdoc_still_begins_a_document(line, tmp_path):
    (tmp_path / "two").write_text(TEXT + TEXT.replace("# newdoc id = zahrada", line), "utf-8")
    assert [document.name for document in corefviz.read(tmp_path / "two")] == ["zahrada", "b"]


@pytest.mark.parametrize("header", ["", "#begin document zahrada\n"])
def test_a_file_that_stops_near_a_zero_is_scored_or_refused_with_the_line(header, scored):
    text = re.sub(r"Entity=.*", "(1)", TEXT) if header else TEXT
    text = header + text.replace("SpaceAfter=No", "_")
    assert "lacks" in scored(text.partition("2\tho")[0].replace("\t3\tadvmod", "\t0\troot"))[1]
    with pytest.raises(corefviz.CorefError, match=r"line 1\d: no word follows this empty node"):
        scored(text.partition("1\tHned")[0])


def test_warnings_call_the_demo_by_its_names():
    demo = illustration()
    with pytest.warns(corefviz.CorefWarning, match="have no head") as caught:
        corefviz.score(demo.key, demo.systems[0], match="head")
    assert [str(each.message).partition(":")[0] for each in caught] == ["careful", "key"]
