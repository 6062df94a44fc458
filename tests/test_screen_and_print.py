"""The screen's JavaScript and print's Python tell every step alike, under every method."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from corefviz.dashboard.ui.messages import to_json
from corefviz.dashboard.ui.stepper.replay import ballot_message, trace_message
from corefviz.ensemble.review import threshold_stops
from corefviz.figures.entity_table import entity_groups
from corefviz.figures.wording import amount, amount_beside
from tests.methods import EVERY_SETUP, demo_replays

every_setup = pytest.mark.parametrize("chosen", EVERY_SETUP, ids=str)


@pytest.fixture
def on_screen(unavailable):
    if not shutil.which("node"):
        unavailable("running the JavaScript needs Node.js")

    def run(traces=(), numbers=()):
        script = Path(__file__).parent / "js" / "tell_steps.js"
        given = to_json({"traces": traces, "numbers": numbers})
        return json.loads(subprocess.check_output(["node", script], input=given.encode()))

    return run


def in_print(replay, step):
    frame, entities = replay.frame(step), replay.trace.system_entities()
    order = [row.mention for group in entity_groups(replay, frame) for row in group.rows]
    merge = frame.merge
    return {
        "rows": [
            [*m, frame.numbers.get(m, 0), m in frame.removed, [e.get(m, -1) for e in entities]]
            for m in order
        ],
        "rule": frame.rule and [frame.title.removeprefix("Clean-up: "), frame.rule.explanation],
        "merge": merge
        and {
            "names": [[replay.phrase(m), frame.others(s)] for s, m in enumerate(merge.named_by, 1)],
            "votes": [*(replay.vote(vote.value) for vote in merge.votes), replay.vote(merge.prior)],
            "reasons": replay.reasons(merge),
            "decision": replay.decision(merge.total, not frame.is_refused),
        },
    }


@every_setup
def test_every_step_is_told_alike(on_screen, chosen):
    first, second = demo_replays(**chosen)
    lowest = replace(second.trace.settings, threshold=threshold_stops(second.trace)[0] + 0.0000123)
    replays = [first, replace(second, trace=replace(second.trace, settings=lowest))]
    traces = [(trace_message(r.text, r.trace, r.key), r.trace.settings.threshold) for r in replays]
    for replay, steps in zip(replays, on_screen(traces)["steps"], strict=True):
        assert len(steps) == replay.last + 1
        for step, shown in enumerate(steps):
            assert shown == in_print(replay, step)


@every_setup
def test_the_slider_shows_thresholds_that_give_their_cuts(chosen):
    for replay in demo_replays(**chosen):
        for threshold, cut, label in trace_message(replay.text, replay.trace, None).thresholds:
            assert float(label.replace("−", "-")) == threshold
            assert replay.trace.outcome(threshold).merges == cut
            assert len(label) <= 11


@every_setup
def test_a_ballot_on_the_real_merge_is_worded_as_in_the_trace(chosen):
    replay = demo_replays(**chosen)[0]
    message = trace_message(replay.text, replay.trace, None)
    real = message.merges[0]
    ballot = ballot_message(replay.trace, 0, real.right, real.left)
    assert ballot.is_candidate
    assert ballot.is_scored
    ours = [ballot.reasons[reason] for *_, reason in ballot.merge.votes]
    assert ours == [message.reasons[reason] for *_, reason in real.votes]


def test_numbers_round_alike(on_screen):
    random = Random(0)
    values = [eighths / 32 for eighths in range(-70, 70)] + [1e-13, -1e-13, 0.1, 0.09999, 1.005]
    values += [random.uniform(-1, 1) * 10 ** random.randint(-11, 6) for _ in range(500)]
    numbers = [(value, round(value, random.randint(0, 6))) for value in values]
    assert on_screen(numbers=numbers)["amounts"] == [
        [amount(v, 2), amount(v, 4), amount_beside(v, bar, v > bar, 2)] for v, bar in numbers
    ]
    assert [amount(v, 2) for v in (0.125, -0.0049, 3.0, -1e-13)] == ["0.13", "−0.0049", "3", "0"]
