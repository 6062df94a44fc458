"""The shape of a saved state, as a JSON Schema. What a shape cannot say, state_file.py checks."""

from typing import Any

from corefviz.active.settings import LEARNERS, LearnSettings
from corefviz.active.trace import SCORE_LABELS
from corefviz.ensemble.settings import CHOICES
from corefviz.formats.parsing import FORMAT_LABELS
from corefviz.model import ROOT, Layers

Schema = dict[str, Any]

FORMAT, VERSION = "corefviz-state", 1
_LARGEST = 10**15


def _record(**fields: Schema) -> Schema:
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields, **closed}


def _list(item: Schema, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least}


def _named(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _or_null(schema: Schema) -> Schema:
    return schema | {"type": [schema["type"], "null"]}


def _whole(least: int = 0) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": _LARGEST}


_WORD, _FLAG = {"type": "string"}, {"type": "boolean"}
_NUMBER = {"type": "number", "minimum": -1e308, "maximum": 1e308}
_FRACTION = {"type": "number", "minimum": 0, "maximum": 1}
_SPAN = _list(_whole(), 2) | {"maxItems": 2}
_ENTITIES = _list(_list(_SPAN, 1))
_LAYERS = {name: _list(_WORD) for name in vars(Layers())} | {"heads": _list(_whole(ROOT))}

_TEXT = _record(
    words=_list(_WORD),
    sentence_starts=_list(_whole()),
    spaced=_or_null(_list(_FLAG)),
    layers=_record(**_LAYERS),
)
_DOCUMENT = _record(
    name=_WORD,
    part=_whole(),
    text=_whole(),
    entities=_ENTITIES,
    gold=_or_null(_ENTITIES),
    is_open_ended=_FLAG,
    format={"enum": [*FORMAT_LABELS, None]},
)
_INPUT = _record(
    name=_WORD,
    is_system=_FLAG,
    is_key=_FLAG,
    resolved_from=_or_null(_whole()),
    is_given_mentions=_FLAG,
    source=_WORD,
    files=_named(_list(_WORD)),
    repairs=_list(_record(kind=_WORD, source=_WORD, message=_WORD, line=_or_null(_whole()))),
    documents=_list(_DOCUMENT),
)
_SELECTION = _record(
    collection=_whole(),
    document=_or_null(_WORD),
    left_out=_list(_WORD),
    weights=_named(_NUMBER),
    settings=_record(
        **{name: {"enum": list(choices)} for name, choices in CHOICES.items()},
        **dict.fromkeys(("threshold", "up", "down"), _NUMBER),
    ),
)
_FORM = _record(
    **dict.fromkeys(("corpus", "train", "test"), _WORD),
    strategies=_list({"enum": list(LearnSettings().strategies)}),
    learner={"enum": [*LEARNERS, None]},
    **dict.fromkeys(("committee", "batch", "budget", "runs", "seed"), _or_null(_NUMBER)),
)
_ASKED_LINK = _record(
    antecedent=_SPAN,
    is_coreferent=_FLAG,
    is_new=_FLAG,
    votes=_list(_FLAG),
    entropy=_or_null(_NUMBER),
    probability=_or_null(_NUMBER),
)
_QUESTION = _record(
    document=_WORD,
    words=_list(_WORD),
    spaced=_or_null(_list(_FLAG)),
    anaphor=_SPAN,
    links=_list(_ASKED_LINK, 1),
    utility=_or_null(_NUMBER),
)
_ROUND = _record(
    strategy=_WORD | {"pattern": r"\S"},
    learner=_WORD,
    run=_whole(),
    links=_whole(1),
    coreferent=_or_null(_whole()),
    **dict.fromkeys(SCORE_LABELS, _FRACTION),
    chosen_by=_WORD,
    question=_or_null(_QUESTION),
)
_EXPERIMENT = _record(
    status={"enum": ["finished", "cancelled", "failed", "loaded"]},
    caption=_WORD,
    signature=_WORD,
    budget=_whole(1),
    notes=_list(_WORD),
    strategies=_list(_WORD),
    planned_runs=_whole(),
    rounds=_list(_ROUND, 1),
)

SCHEMA = {
    # The last draft in which 1.0 is no integer.
    "$schema": "http://json-schema.org/draft-04/schema#",
    **_record(
        format={"enum": [FORMAT]},
        version=_whole(1),
        view=_record(
            tab={"enum": ["Merge", "Compare", "Learn", "Label", "Teach", "Data"]},
            step=_whole(),
            section=_WORD,
            links=_whole(),
            series=_WORD,
        ),
        selection=_SELECTION,
        shown={"enum": ["list", "earlier", "demo", "nothing"]},
        inputs=_list(_INPUT),
        collections=_list(_record(title=_WORD, caption=_WORD, inputs=_list(_INPUT))),
        texts=_list(_TEXT),
        form=_FORM,
        experiment=_or_null(_EXPERIMENT),
    ),
}
