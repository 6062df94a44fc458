"""The passages that ensembles are drawn from. GUM's test documents are in neither part."""

import corefviz
from benchmarks.accuracy import NAMES, read
from benchmarks.ensembles.passages import prepare, train_rankers
from tests.data import DATA


def passages(part):
    """To fit on, or to check on. Only GUM's dev documents have third-party outputs, for both."""
    gum, litbank = (list(corefviz.read(DATA / folder)) for folder in ("gum/train", "litbank"))
    gum_rankers = train_rankers(gum[::12], litbank[::20])
    litbank_rankers = train_rankers(litbank[::20], gum[::12])
    gum_dev = [
        prepare(d, gum_rankers, {name: read("dev", name)[d.label].entities for name in NAMES})
        for d in corefviz.read(DATA / "gum" / "dev")
    ]
    first_litbank = {"fit": 1, "check": 3}[part]
    return [
        [prepare(d, gum_rankers) for d in gum[1::2]] if part == "fit" else gum_dev,
        [prepare(d, litbank_rankers) for d in litbank[first_litbank::4]],
        gum_dev,
    ]
