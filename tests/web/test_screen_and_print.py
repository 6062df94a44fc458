"""The screen's JavaScript and print's Python tell every step alike, under every method."""

import json
import shutil
import subprocess
from dataclasses import replace
from random import Random

import pytest

import corefviz
from corefviz.datasets.demo import illustration
from corefviz.ensemble.evaluation import threshold_stops
from corefviz.figures.merging.excerpts import anchors, choose_tokens, entity_groups, select_rows
from corefviz.figures.merging.replay import Replay
from corefviz.figures.wording import amount, amount_beside
from corefviz.model import Shaped
from corefviz.web.messages import to_json
from corefviz.web.stepper.messages import ballot_message, trace_message
from tests.app.client import Client
from tests.data import REPOSITORY
from tests.ensemble.methods import EVERY_SETUP, demo_replays
from tests.figures import languages

every_setup = pytest.mark.parametrize("chosen", EVERY_SETUP, ids=str)


@pytest.fixture
def on_screen(unavailable):
    if not shutil.which("node"):
        unavailable("running the JavaScript needs Node.js")

    def run(traces=(), numbers=()):
        script = REPOSITORY / "tests" / "js" / "tell_steps.js"
        given = to_json({"traces": traces, "numbers": numbers})
        return json.loads(subprocess.check_output(["node", script], input=given.encode()))

    return run


def as_shown(shown, mention):
    pieces, span = shown.shape(mention).pieces, None if type(mention) is Shaped else list(mention)
    return (
        list(map(list, pieces)),
        list(shown.parts(mention)),
        shown.reads_right_to_left(mention),
        span,
    )


def in_print(replay, step):
    frame, entities = replay.frame(step), replay.trace.system_entities()
    order = [row.mention for group in entity_groups(replay, frame) for row in group.rows]
    merge = frame.merge
    return {
        "rows": [
            [
                *as_shown(replay.shown, m),
                frame.numbers.get(m, 0),
                m in frame.removed,
                [e.get(m, -1) for e in entities],
            ]
            for m in order
        ],
        "rule": frame.rule and [frame.title.removeprefix("Clean-up: "), frame.rule.explanation],
        "merge": merge
        and {
            "names": [[replay.phrase(m), frame.others(s)] for s, m in enumerate(merge.named_by, 1)],
            "votes": [*(replay.vote(vote.value) for vote in merge.votes), replay.vote(merge.prior)],
            "reasons": replay.reasons(merge),
            "decision": replay.decision(merge.total, not frame.is_refused, merge.is_answered),
        },
    }


def check_alike(on_screen, replays):
    messages = (trace_message(r.text, r.trace, r.key, r.key_text) for r in replays)
    traces = list(zip(messages, (r.trace.settings.threshold for r in replays), strict=True))
    for replay, steps in zip(replays, on_screen(traces)["steps"], strict=True):
        assert len(steps) == replay.last + 1
        for step, shown in enumerate(steps):
            assert shown == in_print(replay, step)


@every_setup
def test_every_step_is_told_alike(on_screen, chosen):
    first, second = demo_replays(**chosen)
    lowest = replace(second.trace.settings, threshold=threshold_stops(second.trace)[0] + 0.0000123)
    replays = [first, replace(second, trace=replace(second.trace, settings=lowest))]
    check_alike(on_screen, replays)


def test_zeros_gaps_and_heads_are_told_alike(on_screen, tmp_path):
    texts = languages.CZECH, languages.HEBREW, languages.CHINESE
    setups = {}, {"match": "head"}, {"method": "auto", "zeros": "linear"}
    replays = [languages.replay_of(text, tmp_path, **setup) for text in texts for setup in setups]
    assert all(replay.shown.empties for replay in replays)
    check_alike(on_screen, replays)


@every_setup
def test_an_excerpt_holds_the_mentions_that_its_step_is_named_after(chosen):
    replay = demo_replays(**chosen)[0]
    for step in range(replay.cut, 0, -4):
        frame = replay.frame(step)
        groups, _ = select_rows(replay, frame, (), ())
        tokens = choose_tokens(replay, anchors(frame), 20)
        assert {row.mention for group in groups for row in group.rows} >= {*frame.merge.named_by}
        assert all(first in tokens for first, _ in frame.merge.named_by)


def test_the_words_say_which_of_two_like_mentions_is_meant():
    systems = illustration().systems
    replay = Replay(
        systems[0].documents[0], corefviz.trace(systems, method="paper"), None, tuple("ABC")
    )
    reason = replay.reasons(replay.frame(7).merge)[2]
    assert reason == "did not find the earlier “the harbour”, so it abstains"


def test_a_threshold_stays_on_the_scale_that_it_was_set_on():
    client = Client(corefviz.dashboard(illustration().systems, method="paper"))
    scale = client.merged()["scale"]
    client.ask("Merge", "setThreshold", threshold=3, scale=scale)
    assert client.choose(settings={"metric": "muc"})["threshold"] == 3
    assert client.choose(settings={"method": "cspa"})["threshold"] == 0
    client.ask("Merge", "setThreshold", threshold=4, scale=scale)
    assert client.merged()["threshold"] == 0
    client.widget.close()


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
