"""Scores and the load report, as DataFrames."""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields

import pandas as pd

from corefviz.api.sources import Source, Sources, load, load_finding_key, warn
from corefviz.ensemble.profiles import ADVICE, profile_systems
from corefviz.ensemble.registry import KEYLESS_METHOD
from corefviz.formats.alignment.report import load_report
from corefviz.metrics.schemes import scheme_notes
from corefviz.metrics.scores import MACRO, Score, SystemScores, score_systems, signature
from corefviz.model import (
    CorefError,
    EntityScope,
    Match,
    MatchRules,
    Mentions,
    Note,
    Singletons,
    Zeros,
)


def score(
    key: Source,
    systems: Sources,
    *,
    singletons: Singletons = "keep",
    per_document: bool = False,
    per_dataset: bool = False,
    match: Match = "exact",
    zeros: Zeros = "dependent",
    mentions: Mentions = "all",
    scope: EntityScope = "auto",
) -> pd.DataFrame:
    """Score systems against a key, as the CoNLL reference scorer does.

    Args:
        key: The gold annotation: a path, a `Corpus` or lists of spans.
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        singletons: "keep", or "drop" to remove them from both sides.
        per_document: Whether to score each document in place of the whole corpus.
        per_dataset: Likewise for each of the key's subfolders, and then their "Macro average".
        match: How a mention must agree with the key's: "exact", by its "head", or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        mentions: "key" scores only the mentions that the key has.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A DataFrame of `recall`, `precision` and `f1` as fractions of 1, indexed by system,
        (document or dataset,) and metric.

    Example:
        >>> key, system = [[(0, 0), (2, 2), (4, 4)]], [[(0, 0), (2, 2)], [(4, 4)]]
        >>> corefviz.score(key, [system]).loc[("system 1", "muc")].round(2).to_dict()
        {'recall': 0.5, 'precision': 1.0, 'f1': 0.67}
    """
    alignment = load(systems, key, MatchRules(match, zeros, mentions, scope=scope))
    warn([*alignment.notes, *scheme_notes(alignment, singletons)])
    results = score_systems(alignment, singletons, per_document)
    if per_dataset and (per_document or not results[0].datasets):
        raise CorefError("per_dataset needs a key with a subfolder for each, and no per_document")

    def parts(system: SystemScores) -> dict[str, dict[str, Score]]:
        if per_dataset:
            return system.datasets | {MACRO: system.macro}
        return system.documents if per_document else {"": system.corpus}

    part = "dataset" if per_dataset else "document"
    rows = [
        {"system": system.name, part: label, "metric": metric, **asdict(own)}
        for system in results
        for label, scores in parts(system).items()
        for metric, own in scores.items()
    ]
    index = ["system", part, "metric"] if per_document or per_dataset else ["system", "metric"]
    table = pd.DataFrame(rows, columns=[*index, "recall", "precision", "f1"]).set_index(index)
    table.attrs["signature"] = signature(singletons=singletons, **alignment.signed)
    return table


@dataclass(frozen=True)
class CheckReport:
    files: pd.DataFrame
    repairs: pd.DataFrame
    renamings: pd.DataFrame
    profiles: pd.DataFrame
    method: str
    advice: str


def check(
    systems: Sources,
    *,
    key: Source | None = None,
    scope: EntityScope = "auto",
) -> CheckReport:
    """Report what files hold and what reading them repairs, without a warning.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        key: Gold annotation, to match the systems' documents with.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        The DataFrames `.files`, `.repairs`, `.renamings` and, with a row for each system,
        `.profiles`; the `.method` to merge them by with no key; and, as `.advice`, what the files
        cannot tell.

    Example:
        >>> repeats_a_span = [[(0, 0), (2, 2)], [(2, 2)]]
        >>> corefviz.check([repeats_a_span]).repairs["kind"].tolist()
        ['repeated span']
    """
    alignment = load_finding_key(systems, key, MatchRules(scope=scope))
    files = [
        {"name": each.name, "is_key": each.is_key, **asdict(file)}
        for each in load_report(alignment)
        for file in each.files or [each.total]
    ]
    return CheckReport(
        pd.DataFrame(files),
        _table(alignment.repairs),
        _table(alignment.renamings),
        pd.DataFrame(map(asdict, profile_systems(alignment))).set_index("name"),
        KEYLESS_METHOD,
        ADVICE,
    )


def _table(notes: tuple[Note, ...]) -> pd.DataFrame:
    table = pd.DataFrame(map(asdict, notes), columns=[field.name for field in fields(Note)])
    return table.astype({"line": "Int64"})
