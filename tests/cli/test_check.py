"""What the user is told of the systems, with no key and with one."""

import warnings

import numpy as np
import pytest

import corefviz
from benchmarks import families
from benchmarks.imitations import changed, random_system
from corefviz import CorefWarning, Corpus, Document
from corefviz.cli.main import main


def warnings_of(call, *arguments, **settings):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CorefWarning)
        call(*arguments, **settings)
    return [str(warning.message) for warning in caught]


def test_profiles_tell_copies_noise_and_other_boundaries():
    def longer(document):
        taken, end = set(document.mentions), len(document.words) - 1
        grow = {(a, b): (a, b + 1) for a, b in taken if b < end and (a, b + 1) not in taken}
        return [[grow.get(span, span) for span in entity] for entity in document.entities]

    systems, random = corefviz.demo().systems, np.random.default_rng(0)
    added = [
        Corpus("twin", systems[0].documents),
        changed(systems[1], "random", lambda d: random_system(d.mentions, random)),
        changed(systems[1], "empty", lambda _: []),
        changed(systems[2], "long", longer),
    ]
    profiles = corefviz.check([*systems, *added]).profiles
    assert profiles.loc["twin", "copies"] == (systems[0].name,)
    assert profiles.index[profiles["is_noise"]].tolist() == ["random", "empty"]
    assert profiles.index[profiles["other_boundaries"]].tolist() == ["long"]


@pytest.mark.parametrize("name", [*families.SETS, "crowd/by-worker"])
def test_no_real_system_is_called_a_copy_or_noise(data, name):
    profiles = corefviz.check(families.files(name)[0]).profiles
    assert not profiles["is_noise"].any()
    assert not profiles["copies"].any()


def test_a_worker_is_described_by_the_passages_that_they_have(data, capsys):
    workers, _ = families.files("crowd/by-worker")
    assert main(["check", *map(str, workers)]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "w01 73 " in printed.partition("Singletons")[2]
    assert "cannot tell which system is best" in printed
    assert "review of 25 answers" in printed


def test_scoring_tells_of_another_scheme():
    def notes(change, **settings):
        system = changed(key, "mine", change)
        return warnings_of(corefviz.score, key, [system], **settings)

    def linked(document):
        return [entity for entity in document.entities if len(entity) > 1]

    words = ["w"] * 2000
    pairs = [[(n, n), (n + 3, n + 3)] for n in range(0, 600, 10)]
    key = Corpus("key", [Document("d", words, [*pairs, *([(n, n)] for n in range(700, 800))])])
    [note] = notes(linked)
    assert note.startswith("mine follows another scheme than the key: the key's singletons")
    assert notes(linked, singletons="drop") == notes(lambda d: d.entities) == []
    [note] = notes(lambda d: [[(a, b + a % 2) for a, b in e] for e in linked(d)], singletons="drop")
    assert "other boundaries" in note
    [note] = notes(lambda d: [*d.entities, *([(a + 900, b + 900) for a, b in e] for e in pairs)])
    assert "mark only some entities" in note
