"""A comparison as the browser needs it. static/compare_types.js describes the results."""

from typing import Any

from corefviz.experiments.conclusion import conclude, contender
from corefviz.experiments.methods import Methods
from corefviz.figures.table import Table
from corefviz.metrics.mistakes import MISTAKE_LABELS, MISTAKE_MEANINGS, Mistake
from corefviz.model import Document, Entity

EXAMPLES_A_PAGE = 20
_CONTEXT_TOKENS = 7
_MOST_PARTS, _MOST_OTHERS = 6, 5


def tell_table(table: Table) -> dict[str, Any]:
    groups = [
        [
            [
                {"text": text, "value": cell.value, "isBest": cell.is_best, "mark": cell.mark}
                for text, cell in zip(table.texts(row), row, strict=True)
            ]
            for row in group
        ]
        for group in table.groups
    ]
    return vars(table) | {"columns": list(map(vars, table.columns)), "groups": groups}


def tell_methods(methods: Methods) -> dict[str, Any]:
    rival = contender(methods.ensembles)
    return {
        "conclusion": conclude(methods.best, methods.ensembles, methods.runs.singletons),
        "contender": next(n for n, entry in enumerate(methods.entries) if entry is rival),
        "entries": [{"name": entry.name, "kind": entry.kind} for entry in methods.entries],
        "mistakes": list(MISTAKE_LABELS),
    }


def tell_examples(methods: Methods, entry: int, kind: Mistake, page: int) -> dict[str, Any]:
    runs, first = methods.runs, page * EXAMPLES_A_PAGE
    mistakes = methods.mistakes(methods.entries[entry])
    found = [(number, parts) for number, own, parts in mistakes if own == kind]
    examples = [
        {
            "document": runs.labels[number],
            "parts": [_part(runs.documents[number].text, part) for part in parts[:_MOST_PARTS]],
            "partCount": len(parts),
        }
        for number, parts in found[first : first + EXAMPLES_A_PAGE]
    ]
    meaning = MISTAKE_MEANINGS[kind]
    return {"meaning": meaning, "first": first, "total": len(found), "examples": examples}


def _part(text: Document, part: Entity) -> dict[str, Any]:
    """Its first mention among the words around it, and a few of the others."""
    (first, last), *others = part
    start, stop = max(0, first - _CONTEXT_TOKENS), last + 1 + _CONTEXT_TOKENS
    words = [word or f"#{token}" for token, word in enumerate(text.words[start:stop], start)]
    return {
        "words": words,
        "span": (first - start, last - start),
        "isCut": (start > 0, stop < len(text.words)),
        "others": [text.text(span).strip() or f"#{span[0]}" for span in others[:_MOST_OTHERS]],
        "size": len(part),
    }
