"""Small corpora for active learning, and a way to run it in this process."""

from corefviz.active.settings import LearnSettings
from corefviz.active.simulation import RunState, Simulation
from corefviz.datasets.demo import demo_texts
from corefviz.model import Corpus, Document

TRAIN = Corpus("train", demo_texts("train").documents[:3])
TEST = Corpus("test", demo_texts("test").documents[:2])


def lettered(name, *groupings):
    """In 'aba', each letter is a one-word mention, and equal letters corefer."""
    return Corpus(
        name,
        [
            Document(
                f"{name}{number}",
                [f"{name}{letter}" for letter in letters],
                [[(at, at) for at, x in enumerate(letters) if x == e] for e in set(letters)],
            )
            for number, letters in enumerate(groupings)
        ],
    )


def simulation(strategy, train=TRAIN, test=TEST, **settings):
    return Simulation(train, test, LearnSettings([strategy], **settings), explains=True)


def run_through(simulated, run=1):
    """The rounds of one run, and the links that it asked about, in order."""
    rounds, asked, progress = [], [], RunState(run, series=0)
    while progress:
        result, progress = simulated.advance(progress)
        rounds.append(result)
        asked = progress.links.tolist() if progress else asked
    return rounds, asked
