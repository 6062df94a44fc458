"""What the model learns from corrections, which unlike answers are all about its errors.

A key corrects the ensemble in reading order. The gain is beside that of the edits alone.
"""

import sys
import warnings
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.families import SETS, aligned
from corefviz.annotation.review.curves import Scorer
from corefviz.annotation.review.simulation import keys_of
from corefviz.api.editing import Editing
from corefviz.model import entity_numbers

EDITS = (10, 30, 100)


def correction(shown, key, span, earlier):
    """The edit that this span needs, if any. All the `earlier` mentions are right."""
    if span not in key:
        return ("remove", [span]) if span in shown.entity_of else None
    antecedent = next((each for each in earlier if key[each] == key[span]), None)
    if span not in shown.entity_of:
        return "add", span, antecedent
    entity = shown.entities[shown.entity_of[span]]
    if antecedent in entity or (not antecedent and entity[0] == span):
        return None
    if not antecedent:
        return "split", [each for each in entity if each >= span and key.get(each) == key[span]]
    is_typical = Counter(map(key.get, entity)).most_common(1)[0][0] == key[span]
    return (
        ("join", span, antecedent)
        if is_typical and entity[0] == span
        else ("move", [span], antecedent)
    )


def corrected(editor, keys, share):
    """Makes one edit for each item that it yields. It overlooks all but a `share` of the errors."""
    chance = Random(0)
    for label, entities in keys.items():
        key, earlier = entity_numbers(entities), []
        for span in sorted({*key, *editor.current(label).entity_of}):
            edit = correction(editor.current(label), key, span, earlier)
            if edit and chance.random() >= share:
                continue
            if edit:
                yield getattr(editor, edit[0])("", label, *edit[1:])
            earlier += [span] * (span in key)


def gains(name, share):
    """By the number of edits: what learning adds to the edits themselves."""
    alignment, own = aligned(name), {}
    scorer = Scorer(alignment, "keep")
    with TemporaryDirectory() as folder:
        work = Editing(alignment, Path(folder, "store.sqlite"), "keep", "key")
        editor, start = work._editor, work._session.questioner.corpus
        for count, _ in enumerate(corrected(editor, keys_of(alignment), share), 1):
            if count in EDITS:
                alone = {label: editor.current(label).entities for label in work.documents}
                learned = type(start)(start.systems, work._session.log).entities("keep")
                gain = scorer.scores(learned)["mela"] - scorer.scores(alone)["mela"]
                own[f"1 in {1 / share:.0f}", count] = gain
            if count == EDITS[-1]:
                break
    return own


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    names = sys.argv[1:] or SETS
    table = pd.DataFrame({name: gains(name, 1) | gains(name, 0.1) for name in names}).T
    print((100 * table).round(2).to_string())
