"""Merging a whole corpus, here or on workers."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from tqdm import tqdm

from corefviz.ensemble.corpus import ENSEMBLE, Ensemble
from corefviz.ensemble.trace import Outcome
from corefviz.formats.alignment import Alignment
from corefviz.jobs.parallel_steps import ParallelSteps
from corefviz.jobs.workers import Workers
from corefviz.model import Corpus
from corefviz.model.progress import SHARE_BAR, listening, report


def merge_corpus(
    alignment: Alignment,
    ensemble: Ensemble,
    workers: Workers,
    progress: bool,
    check: Callable[[], None] = lambda: None,
) -> tuple[Corpus, list[Outcome]]:
    """Merge every document that some system has. Starting workers takes longer than most corpora
    do, so there are none unless asked for. Without them, `check` can stop it by raising."""
    documents = [document for document in alignment.documents if any(document.present)]

    lengths = [max(1, len(document.text.words)) for document in documents]

    def step(batch: list[int]) -> tuple[dict[int, Outcome], None]:
        return {number: ensemble.outcome(documents[number]) for number in batch}, None

    def longest_first(batch: list[int]) -> tuple[int]:
        return (-sum(lengths[number] for number in batch),)

    batches = ensemble.batches(documents)
    done: dict[int, Outcome] = {}
    with tqdm(
        desc="Merging", total=sum(lengths), miniters=1, bar_format=SHARE_BAR, disable=not progress
    ) as bar:

        def show(start: float, length: int, share: float) -> None:
            check()
            bar.update(start + int(share * length) - bar.n)

        if workers.scheduler is not None or min(workers.jobs or 1, len(batches)) > 1:
            for result in ParallelSteps(step, batches, longest_first, workers):
                done |= result
                bar.update(sum(lengths[number] for number in result))
        else:
            for number in chain.from_iterable(batches):
                with listening(partial(show, bar.n, lengths[number])):
                    done[number] = ensemble.outcome(documents[number])
                    report(1)
    outcomes = [done[number] for number in range(len(documents))]
    merged = (
        d.with_systems(ensemble.systems).annotated(o.entities)
        for d, o in zip(documents, outcomes, strict=True)
    )
    return Corpus(ENSEMBLE, tuple(merged)), outcomes
