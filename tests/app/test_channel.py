"""channel.py and channel.js together, over a line that loses, repeats and reorders messages."""

import json
import shutil
import subprocess
from concurrent.futures import wait
from random import Random

import pytest

from corefviz.app.ui.channel import Channel, Component, request
from corefviz.app.ui.jobs import Job, Jobs
from corefviz.model import CorefError
from tests.data import REPOSITORY


class Notes(Component):
    name = "Notes"

    def __init__(self):
        super().__init__(Jobs())
        self.notes, self.ending = [], []

    def screen(self):
        return [1 / note for note in self.notes]

    @request
    def add(self, note: int) -> int:
        self.notes.append(note)
        self.redraw()
        return len(self.notes)

    @request
    def refuse(self) -> None:
        raise CorefError("refused")

    @request
    def divide(self, by: int, is_awaited: bool = True) -> Job[float] | None:
        self.ending.append(job := self.jobs.start(lambda _: 1 / by))
        return job if is_awaited else None

    @request
    def hang(self) -> Job[bool]:
        return self.jobs.start(lambda job: job.wait(lambda: False), topic="hang")


class Line:
    def __init__(self, node, notes):
        self.node, self.notes, self.up, self.down = node, notes, [], []
        self.channel = Channel(notes.jobs, [notes], lambda message, _: self.down.append(message))
        self.tell("open", self.channel.screens())

    def tell(self, event, details=None):
        print(json.dumps([event, details]), file=self.node.stdin, flush=True)
        self.page = json.loads(self.node.stdout.readline())
        self.up += self.page["sent"]

    def ask(self, name, **details):
        self.tell("ask", [name, details])

    def carry(self, spoil=list):
        up, self.up = self.up, []
        for message in spoil(up):
            self.channel.receive(message, [])
        wait([job.outcome for job in self.notes.ending])
        with self.notes.jobs.lock:
            down, self.down = self.down, []
        for message in spoil(down):
            self.tell("hear", message)

    def mend(self):
        for _ in range(3):
            self.tell("ping")
            self.carry()


@pytest.fixture(scope="module")
def node(unavailable):
    if not shutil.which("node"):
        unavailable("the page's channel needs Node.js")
    command = ["node", REPOSITORY / "tests" / "js" / "remote_channel.js"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        yield run


@pytest.fixture
def line(node):
    yield (made := Line(node, Notes()))
    made.notes.jobs.close()


@pytest.mark.parametrize("seed", range(20))
def test_each_request_is_handled_once_in_order_and_answered(line, seed):
    random, notes = Random(seed), list(range(1, 13))

    def spoil(messages):
        return random.choices(messages, k=random.randint(0, 2 * len(messages)))

    for note in notes:
        line.ask("add", note=note)
        line.ask("divide", by=note)
        if random.random() < 0.5:
            line.tell("ping")
            line.carry(spoil)
    line.mend()
    assert line.notes.notes == notes
    values = [outcome["value"] for outcome in line.page["outcomes"].values()]
    assert values == [value for note in notes for value in (note, 1 / note)]
    assert line.page["screen"] == [1 / note for note in notes]
    assert not line.page["isInDoubt"]


@pytest.mark.parametrize(
    ("name", "details", "words"),
    [
        ("refuse", {}, "refused"),
        ("divide", {"by": 0}, "ZeroDivisionError"),
        ("add", {"note": "one"}, "Expected `int`"),
        ("screen", {}, "KeyError"),
    ],
)
def test_a_request_that_fails_ends_in_an_error_and_the_next_is_served(line, name, details, words):
    line.ask(name, **details)
    line.ask("add", note=1)
    line.carry()
    assert words in line.page["outcomes"]["1"]["error"]
    assert (line.page["outcomes"]["2"], line.page["complaints"]) == ({"value": 1}, [])


def test_a_failure_of_no_request_is_shown_once_even_if_it_was_lost(line):
    line.ask("divide", by=0, isAwaited=False)
    line.carry(lambda messages: [each for each in messages if "failure" not in each])
    assert line.page["complaints"] == []
    line.mend()
    [complaint] = line.page["complaints"]
    assert "ZeroDivisionError" in complaint


def test_a_screen_that_fails_is_told_of_and_stops_nothing_else(node, line):
    for note in (2, 0):
        line.ask("add", note=note)
    line.mend()
    [complaint] = line.page["complaints"]
    assert complaint.startswith("Notes: corefviz met a fault")
    assert (line.page["screen"], line.page["outcomes"]["2"]) == ([0.5], {"value": 2})
    assert Line(node, line.notes).page["complaints"] == [complaint]


def test_a_request_ends_when_it_is_replaced_and_when_the_kernel_ends(line):
    line.ask("hang")
    line.ask("hang")
    line.carry()
    assert line.page["outcomes"] == {"1": {}}
    line.tell("end", "gone")
    line.ask("add", note=1)
    assert line.page["outcomes"] == {"1": {}, "2": {"error": "gone"}, "3": {"error": "gone"}}
