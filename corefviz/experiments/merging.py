"""Merging a whole corpus, here or on workers."""

from collections.abc import Iterable

from tqdm import tqdm

from corefviz.ensemble.corpus import ENSEMBLE, Ensemble
from corefviz.ensemble.trace import Outcome
from corefviz.formats.alignment import Alignment
from corefviz.jobs.chains import Chains
from corefviz.jobs.workers import Workers
from corefviz.model import Corpus


def merge_corpus(
    alignment: Alignment, ensemble: Ensemble, workers: Workers, progress: bool
) -> tuple[Corpus, list[Outcome]]:
    """Merge every document that some system has. Starting workers takes longer than most corpora
    do, so there are none unless asked for."""
    documents = [document for document in alignment.documents if any(document.present)]

    def step(batch: list[int]) -> tuple[dict[int, Outcome], None]:
        return {number: ensemble.outcome(documents[number]) for number in batch}, None

    def longest_first(batch: list[int]) -> tuple[int]:
        return (-sum(len(documents[number].text.words) for number in batch),)

    batches = ensemble.batches(documents)
    results: Iterable[dict[int, Outcome]] = (step(batch)[0] for batch in batches)
    if workers.scheduler is not None or (workers.jobs or 1) > 1:
        results = Chains(step, batches, longest_first, workers)
    done: dict[int, Outcome] = {}
    with tqdm(desc="Merging", total=len(documents), unit=" documents", disable=not progress) as bar:
        for result in results:
            done |= result
            bar.update(len(result))
    outcomes = [done[number] for number in range(len(documents))]
    merged = (d.text.with_entities(o.entities) for d, o in zip(documents, outcomes, strict=True))
    return Corpus(ENSEMBLE, tuple(merged)), outcomes
