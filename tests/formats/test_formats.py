"""What every registered format must do, and what registering one gives it."""

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.formats.parsing.format import Format, Sign
from corefviz.formats.registry import FORMATS, READABLE_LABELS, WRITERS
from corefviz.model import Corpus, Document
from tests.formats.corpus_layouts import OF_WHOLE_CORPORA
from tests.formats.shapes import SHAPES, TOOL_SHAPES, Typed

WORDS = ("Mara", "mended", "her", "boat", ".", "It", "floats", ".")
STORY = Document("story", WORDS, [[(0, 0), (2, 2)], [(2, 3), (5, 5)]], (0, 5))
TYPED = Typed.of(STORY)


@pytest.mark.filterwarnings("error::corefviz.CorefWarning", "ignore:.*no (dependency|boundaries)")
@pytest.mark.parametrize(
    "name", sorted(FORMATS.keys() - OF_WHOLE_CORPORA - {"conll-documents", "xcore"})
)
def test_every_format_keeps_the_contract(name, tmp_path, capsys):
    """A format without a writer needs a function in shapes.py."""
    own, file = FORMATS[name], tmp_path / "no-extension"
    if own.companion:
        file = file.with_suffix(own.companion.own)
    if own.writer:
        assert all(each.startswith(".") and each.islower() for each in own.writer.extensions)
        corefviz.write(Corpus("c", [STORY]), file, format=name)
        named = tmp_path / f"out{own.writer.extensions[0]}"
        corefviz.write(Corpus("c", [STORY]), named)
        sharing = [n for n, w in WRITERS.items() if named.suffix in w.extensions]
        assert named.read_text() == file.read_text() or sharing[0] != name
    elif own.companion:
        file.with_suffix(own.companion.text).write_text(SHAPES[name](TYPED)[1])
    text = file.read_text() if own.writer else (SHAPES | TOOL_SHAPES)[name](TYPED)[0]

    for saved in (text, "\ufeff" + text.replace("\n", "\r\n"), text.rstrip()):
        file.write_bytes(saved.encode())
        [document] = corefviz.read(file)
        assert (document.words, document.entities) == (STORY.words, STORY.entities)
        assert corefviz.check(file).files["format"].tolist() == [own.label]

    for length in range(0, len(text), 7):
        file.write_text(text[:length])
        status = main(["check", str(file)])
        assert status == 0 or str(file) in capsys.readouterr().err


def test_a_read_only_dialect_wins_over_its_family_and_converts_to_the_default(
    tmp_path, monkeypatch
):
    signs = {Sign.DIALECT: lambda text: '"toy"' in text}
    toy = Format(name="toy", label="Toy", signs=signs, read=lambda _: [STORY])
    monkeypatch.setitem(FORMATS, "toy", toy)
    monkeypatch.setitem(READABLE_LABELS, "toy", "Toy")
    source, target = tmp_path / "in.json", tmp_path / "out"
    source.write_text('{"toy": 1}')
    assert main(["convert", str(source), "-o", str(target)]) == 0
    assert corefviz.check([source, target]).files["format"].tolist() == ["Toy", "CoNLL-2012"]
    with pytest.raises(corefviz.CorefError, match=f"one of {', '.join(WRITERS)}; got 'toy'"):
        corefviz.write(source, target, format="toy")
