"""corefviz merge"""

from argparse import Namespace
from collections import Counter

from corefviz.api.ensembles import make_ensemble, notes_of
from corefviz.api.outputs import check_apart, check_corpus_output, check_model_output
from corefviz.api.sources import load_ensemble
from corefviz.cli.output import (
    percent,
    print_f1_table,
    print_warnings,
    reporting,
    write_ensemble_output,
)
from corefviz.ensemble.combiner import rules_in_force
from corefviz.ensemble.corpus import ENSEMBLE
from corefviz.ensemble.settings import SETTING_NAMES, MergeSettings
from corefviz.ensemble.trace import Outcome
from corefviz.experiments.labels import system_labels
from corefviz.experiments.merging import merge_corpus
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.saving import write_text
from corefviz.jobs.workers import Workers
from corefviz.metrics.scores import score_corpus, score_systems
from corefviz.model import Corpus, MatchRules, Singletons


def run(arguments: Namespace) -> None:
    flags = {name: getattr(arguments, name) for name in SETTING_NAMES}
    given = {name: value for name, value in flags.items() if value is not None}
    inputs = [*arguments.systems, arguments.key, arguments.model]
    check_corpus_output(arguments.output, inputs, arguments.format)
    if arguments.save_model is not None:
        check_apart(arguments.save_model, [arguments.output], "the model")
        check_model_output(arguments.save_model, inputs)
    workers = Workers(arguments.jobs, arguments.scheduler)
    alignment = load_ensemble(arguments.systems, arguments.key, MatchRules.among(given))
    ensemble = make_ensemble(alignment, given, arguments.model)
    settings = ensemble.settings
    print_warnings(notes_of(alignment, ensemble))
    if arguments.save_model is not None:
        write_text(arguments.save_model, ensemble.fitted().text())
    merged, outcomes = merge_corpus(alignment, ensemble, workers, progress=True)
    merged = write_ensemble_output(merged, alignment, arguments.output, arguments.format)
    with reporting(arguments.output):
        print(_summary(arguments.output, merged, outcomes, settings))
        if arguments.save_model is not None:
            print(f"Wrote the model to {arguments.save_model}")
        if alignment.key:
            print(f"\nKey: {alignment.key.origin}")
            _print_scores(alignment, merged, settings.singletons)
            print()
        print(settings.signature())


def _summary(output: str, merged: Corpus, outcomes: list[Outcome], settings: MergeSettings) -> str:
    removed = Counter(removal.rule for outcome in outcomes for removal in outcome.removals)
    entities = [entity for outcome in outcomes for entity in outcome.entities]
    counts = {
        "documents": merged.source_count,
        "merges": sum(outcome.merges for outcome in outcomes),
        "entities": len(entities),
        **{f"{r.name} mentions removed": removed[r.name] for r in rules_in_force(settings)},
    }
    return f"Wrote {output} ({', '.join(f'{name}: {n:,}' for name, n in counts.items())})"


def _print_scores(alignment: Alignment, merged: Corpus, singletons: Singletons) -> None:
    results = iter(merged)
    responses = [
        (d.key, next(results).entities if any(d.present) else ()) for d in alignment.documents
    ]
    pairs = [(key, response) for key, response in responses if key is not None]
    ensemble = score_corpus(pairs, singletons)
    scores = (system.corpus for system in score_systems(alignment, singletons))
    systems = list(zip(system_labels(alignment.system_names, [ENSEMBLE]), scores, strict=True))
    print_f1_table("F1", [*systems, (ENSEMBLE, ensemble)])
    name, best = max(systems, key=lambda system: system[1]["mela"].f1)
    gain = ensemble["mela"].f1 - best["mela"].f1
    if not float(percent(gain)):
        print(f"The ensemble equals the best single system, {name}.")
    else:
        verdict = "better" if gain > 0 else "worse"
        print(f"The ensemble is {percent(abs(gain))} MELA {verdict} than {name} alone.")
