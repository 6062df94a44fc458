"""What every registered format must do, and what registering one gives it."""

from pathlib import Path

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.formats.format import Format, Sign
from corefviz.formats.registry import FORMATS, READABLE_LABELS, WRITERS
from corefviz.model import Corpus, Document

SAMPLES = Path(__file__).parent / "samples" / "formats"
WORDS = ("Mara", "mended", "her", "boat", ".", "It", "floats", ".")
STORY = Document("story", WORDS, [[(0, 0), (2, 2)], [(2, 3), (5, 5)]], (0, 5))


@pytest.mark.filterwarnings("error::corefviz.CorefWarning")
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_keeps_the_contract(name, tmp_path, capsys):
    """A format without a writer needs STORY in a file of its name, in samples/formats."""
    own, file = FORMATS[name], tmp_path / "no-extension"
    if own.writer:
        assert all(each.startswith(".") and each.islower() for each in own.writer.extensions)
        corefviz.write(Corpus("c", [STORY]), file, format=name)
        named = tmp_path / f"out{own.writer.extensions[0]}"
        corefviz.write(Corpus("c", [STORY]), named)
        assert named.read_text() == file.read_text()
    text = (file if own.writer else SAMPLES / name).read_text()

    for saved in (text, "\ufeff" + text.replace("\n", "\r\n"), text.rstrip()):
        file.write_bytes(saved.encode())
        [document] = corefviz.read(file)
        assert (document.words, document.entities) == (STORY.words, STORY.entities)
        assert corefviz.check(file).files["format"].tolist() == [own.label]

    for length in range(0, len(text), 7):
        file.write_text(text[:length])
        status = main(["check", str(file)])
        assert status == 0 or str(file) in capsys.readouterr().err

    file.write_text("Nothing is marked here.")
    with pytest.raises(corefviz.CorefError) as refusal:
        corefviz.read(file)
    assert f"{own.label} ({own.hint})" in str(refusal.value)


def test_a_read_only_dialect_wins_over_its_family_and_converts_to_the_default(
    tmp_path, monkeypatch
):
    signs = {Sign.DIALECT: lambda text: '"toy"' in text}
    toy = Format(name="toy", label="Toy", hint="", signs=signs, read=lambda _: [STORY])
    monkeypatch.setitem(FORMATS, "toy", toy)
    monkeypatch.setitem(READABLE_LABELS, "toy", "Toy")
    source, target = tmp_path / "in.json", tmp_path / "out"
    source.write_text('{"toy": 1}')
    assert main(["convert", str(source), "-o", str(target)]) == 0
    assert corefviz.check([source, target]).files["format"].tolist() == ["Toy", "CoNLL-2012"]
    with pytest.raises(corefviz.CorefError, match=f"one of {', '.join(WRITERS)}; got 'toy'"):
        corefviz.write(source, target, format="toy")
