"""What a print figure really draws, and inputs that strain its layout."""

from itertools import combinations
from random import Random
from unittest.mock import patch

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from corefviz import Corpus, Document
from corefviz.figures.drawing.print_figure import house_style

HOSTILE = ["</script>", "<!--<script>", "$x$", r"\alpha$", "50%_&", "=SUM(1)", "<b>", "Ζωή", "{0}"]


def drawn_texts(figure):
    """Each text with its size and its box in points. Ticks outside their axes are never drawn."""
    drawn, draw = [], Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn.append((text.get_text(), text.get_size(), Text.get_window_extent(text, renderer)))

    figure.set_dpi(72)
    with house_style(), patch.object(Text, "draw", record):
        FigureCanvasAgg(figure).draw()
    return drawn


def faults(figure):
    """Small, clipped and overlapping type, and clipped boxes and lines."""
    drawn, page = drawn_texts(figure), figure.bbox.padded(0.1)

    def is_inside(box):
        return page.contains(box.x0, box.y0) and page.contains(box.x1, box.y1)

    # A text's box has room above and below the letters, which neighbouring lines may share.
    inked = [(text, box.padded(-0.15, -0.1 * size)) for text, size, box in drawn]
    return [
        *(f"small: {text}" for text, size, _ in drawn if size < 7),
        *(f"clipped: {text}" for text, box in inked if not is_inside(box)),
        *(f"clipped: {each}" for each in figure.artists if not is_inside(each.get_window_extent())),
        *(f"{a} on {b}" for (a, one), (b, other) in combinations(inked, 2) if one.overlaps(other)),
    ]


def words_of(figure):
    return " ".join(text.get_text() for text in figure.findobj(Text)).replace("\xa0", " ")


def crowd(systems, words=400, vocabulary=("the", "harbour", "she", ",", "lighthouse-keeper")):
    """Systems with long names that mostly agree with a key, on one endless sentence."""
    chance = Random(0)
    text = [vocabulary[at % len(vocabulary)] for at in range(words)]
    spans = sorted(
        {(at, min(words - 1, at + chance.choice([0, 0, 1, 3, 9]))) for at in range(0, words, 3)}
    )
    gold = {span: chance.randrange(max(2, words // 30)) for span in spans}

    def corpus(name, noise):
        entities = {}
        for span, entity in gold.items():
            if chance.random() >= noise:
                entities.setdefault(entity + (chance.random() < noise), []).append(span)
        return Corpus(name, [Document("story", text, entities.values())])

    names = (f"a-resolver-with-a-very-long-name-finetuned-{number}" for number in range(systems))
    return {"systems": [corpus(name, 0.15) for name in names], "key": corpus("key", 0)}
