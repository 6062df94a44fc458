"""What we write is read alike by udapi, and passes the UD validator."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import udapi
from hypothesis import given, settings

import corefviz
from corefviz.cli.main import main
from corefviz.formats.files.writing import format_corpus
from tests.formats.corefud import corefud_texts, entities_in, naive_partitions
from tests.metrics.test_mention_matching import GARDEN, MOVED_ZERO, SHORT_HOUSE, read


def written(corpus, name="conllu"):
    content, _, notes = format_corpus(corpus, name, "out")
    text = content.decode()
    return text, " ".join(note.message for note in notes)


def validate(*files):
    program = Path(sys.executable).with_name("udvalidate")
    command = [program, "--lang", "ud", "--level", "2", "--coref", *files]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@settings(max_examples=settings().max_examples // 2)
@given(corefud_texts())
def test_udapi_reads_back_the_same_entities_with_or_without_the_files_own_lines(text):
    [document] = read(text)
    for copy in (document, replace(document, original=None)):
        again, notes = written(corefviz.Corpus("own", [copy]))
        assert (entities_in(again), notes) == (entities_in(text), "")


@pytest.mark.filterwarnings("ignore:equal votes", "ignore:.*no mention is marked")
@settings(max_examples=settings().max_examples // 5)
@given(corefud_texts(), corefud_texts(), corefud_texts())
def test_an_ensemble_of_systems_with_other_empty_nodes_is_written_whole(a, b, c):
    systems = [read(text, name) for text, name in zip((a, b, c), "abc", strict=True)]
    merged = corefviz.merge(systems, lone="keep", threshold=100)
    text, notes = written(merged)
    assert notes == ""
    assert len(entities_in(text)) == len(merged["story"].entities)
    assert max(len(own["story"].mentions) for own in systems) <= len(merged["story"].mentions)


def test_the_validator_takes_ensembles_conversions_and_folders():
    extra = "3.1\t_\t_\tPRON\t_\t_\t_\t_\t3:obl\tEntity=(e4-person-1)\n5\tse"
    texts = {"key": GARDEN, "a": MOVED_ZERO, "b": SHORT_HOUSE}
    texts["c"] = GARDEN.replace("5\tse", extra.replace("3.1", "4.1").replace("3:obl", "2:obl"))
    for name, text in texts.items():
        Path(f"{name}.conllu").write_text(text, "utf-8")
    systems = ["a.conllu", "b.conllu", "c.conllu"]
    assert main(["merge", *systems, "--lone", "keep", "--threshold", "-9", "-o", "all.conllu"]) == 0
    assert len(corefviz.read("all.conllu")["zahrada"].shaped_mentions) == 4
    [text] = corefviz.read("key.conllu")
    copies = [replace(text, name=f"bc/cctv/{n}", original=None) for n in range(2)]
    corefviz.write(corefviz.Corpus("two", copies), "folder/", format="conllu")
    Path("joined.conllu").write_bytes(b"".join(f.read_bytes() for f in Path("folder").iterdir()))
    assert len(udapi.Document("joined.conllu").coref_entities) == 2 * len(text.entities)
    validate("all.conllu")
    validate("joined.conllu")


def test_a_system_without_syntax_is_written_on_the_keys_sentences_and_trees(capsys):
    [text] = read(GARDEN)
    plain = text.with_entities([[(2, 5), (8, 8)], [(12, 13), (5, 5)]])
    corefviz.write(corefviz.Corpus("key", [plain]), "key.conllu")
    for name in "ab":
        bare = corefviz.Document("zahrada", text.words, plain.entities)
        corefviz.write(corefviz.Corpus(name, [bare]), f"{name}.conll")
    assert main(["merge", "a.conll", "b.conll", "-o", "bare.conllu"]) == 0
    assert "no dependency tree, so mentions have no heads" in capsys.readouterr().err
    assert "Entity=(e1\n" in Path("bare.conllu").read_text("utf-8")
    assert main(["merge", "a.conll", "b.conll", "--key", "key.conllu", "-o", "out.conllu"]) == 0
    assert main(["convert", "a.conll", "--key", "key.conllu", "-o", "one.conllu"]) == 0
    corefviz.write("a.conll", "two.conllu", key="key.conllu")
    assert "warning" not in capsys.readouterr().err
    key, out, *others = (
        Path(f"{n}.conllu").read_text("utf-8") for n in ("key", "out", "one", "two")
    )
    assert others == [out, out]
    assert [line.split("\t")[:9] for line in out.split("\n")] == [
        line.split("\t")[:9] for line in key.split("\n")
    ]
    ours, theirs = naive_partitions(key, out, "head", "dependent", "drop")
    assert set(map(frozenset, ours)) == set(map(frozenset, theirs))
    validate("out.conllu")


@pytest.mark.parametrize("header", ["# newdoc\n", ""])
def test_a_document_without_a_name_gets_none(header):
    text = GARDEN.replace("# newdoc id = zahrada\n", header)
    assert written(read(text)) == (text, "")


def test_what_a_format_or_its_tools_cannot_take_is_told():
    [text] = garden = read(GARDEN)
    across, notes = written(corefviz.Corpus("a", [text.with_entities([[(5, 8)], [(0, 0)]])]))
    assert "a sentence break" in notes
    assert len(entities_in(across)) == 1
    treeless = corefviz.Document("d", text.words, [[(5, 8)], [(0, 0)]], text.sentence_starts)
    joined, notes = written(corefviz.Corpus("a", [treeless]))
    assert (len(entities_in(joined)), "where its sentences begin" in notes) == (2, True)
    for name in ("conll", "jsonlines", "markup"):
        again, notes = written(garden, name)
        assert read(again)["zahrada"].entities == text.as_plain_spans().entities
        assert all(cause in notes for cause in ("zeros", "a gap", "heads"))
        assert ("types" in notes) == (name != "jsonlines")
    touching = corefviz.Corpus("a", [text.with_entities([[(0, 1), (1, 2)]])])
    assert "the reference scorer opens brackets first" in written(touching, "conll")[1]
    assert '"speakers": [["-"' in written(touching, "jsonlines")[0]
