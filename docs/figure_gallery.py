"""Remakes the picture of exporting.md from the built-in demo. It needs no browser."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import corefviz
from corefviz.datasets.demo import demo_texts

PICTURE = Path(__file__).parent / "images" / "figures.png"
DOTS_PER_INCH, GAP, TITLE = 140, 30, 26


def picture(view, **options):
    """The figure under its view's name."""
    corefviz.figure(view, width="column", **options).savefig(out := BytesIO(), dpi=DOTS_PER_INCH)
    figure = Image.open(out)
    titled = Image.new("RGB", (figure.width, figure.height + TITLE), "white")
    titled.paste(figure, (0, TITLE))
    ImageDraw.Draw(titled).text((2, 0), f"--view {view}", "#0067a3", ImageFont.load_default(17))
    return titled


def make_gallery():
    strategies = ["random", "neighborhood", "antecedent"]
    curves = corefviz.learn(
        demo_texts("train"), demo_texts("test"), strategies=strategies, budget=2000, runs=3
    )
    columns = [
        [picture("text", step=9), picture("score-curve"), picture("sweep")],
        [picture("entities", step=9), picture("agreement")],
        [picture("tree"), picture("learning", curves=curves, score="mean")],
    ]
    width = columns[0][0].width + GAP
    height = max(sum(each.height + GAP for each in column) for column in columns)
    gallery = Image.new("RGB", (len(columns) * width + GAP, height + GAP), "white")
    for place, column in enumerate(columns):
        top = GAP
        for each in column:
            gallery.paste(each, (GAP + place * width, top))
            top += each.height + GAP
    gallery.save(PICTURE, optimize=True)


if __name__ == "__main__":
    make_gallery()
