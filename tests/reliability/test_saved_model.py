"""Fitting the learned ensemble once, and applying it later."""

import json
from pathlib import Path

import pytest

import corefviz
from corefviz import CorefError, CorefWarning, Corpus
from corefviz.cli.main import main
from corefviz.datasets.demo import unequal_demo
from corefviz.reliability.model_file import parse_model
from corefviz.reliability.model_file.version_2 import FEATURES
from corefviz.reliability.weights import JOIN_CONTEXT, JOIN_VOTES, MENTION_CONTEXT, MENTION_VOTES
from tests.data import SAMPLES


def part(corpus, documents):
    return Corpus(corpus.name, corpus.documents[documents])


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """The key is of three documents, and the systems have more."""
    demo, path = unequal_demo(), tmp_path_factory.mktemp("model") / "model.json"
    settings = {"method": "learned", "singletons": "drop", "threshold": 0.5}
    key = part(demo.key, slice(3))
    with pytest.warns(CorefWarning, match="key"):
        merged = corefviz.merge(demo.systems, key=key, save_model=path, **settings)
    return demo.systems, path, merged


def test_applying_gives_what_fitting_gave_with_the_systems_in_any_order(fitted):
    systems, path, merged = fitted
    assert corefviz.merge(systems[::-1], model=path).documents == merged.documents
    new = [part(system, slice(3, None)) for system in systems]
    assert corefviz.merge(new, model=path).documents == merged.documents[3:]
    assert corefviz.trace(new, model=path).outcome().entities == merged.documents[3].entities
    assert corefviz.merge(new, model=path, singletons="keep").documents != merged.documents[3:]


def test_a_missing_or_unknown_system_is_named(fitted):
    (first, *others), path, _ = fitted
    with pytest.raises(CorefError, match=f"{first.name} is missing, and new is not among them"):
        corefviz.merge([*others, Corpus("new", first.documents)], model=path)


def test_a_document_that_a_system_lacks_goes_by_the_weights_of_the_others(fitted):
    (first, *others), path, _ = fitted
    with pytest.warns(CorefWarning, match="is missing"):
        trace = corefviz.trace(
            [*others, part(first, slice(-1))], model=path, document=first.documents[-1].label
        )
    weights = corefviz.weights([*others, first], model=path).query("feature == 'links them'")
    expected = [*(weights["weight"][:-1] / len(others)), 0]
    assert [trust.link for trust in trace.trust] == pytest.approx(expected)


def test_the_signature_identifies_the_weights(fitted):
    systems, path, _ = fitted

    def digest(**source):
        signature = corefviz.trace(systems, **source).settings.signature()
        return signature.partition("|model:")[2]

    key = unequal_demo().key
    with pytest.warns(CorefWarning, match="key"):
        same, other = (digest(key=part(key, slice(n)), method="learned") for n in (3, 4))
    assert digest(model=path) == same != other
    assert not digest()


def test_it_holds_no_text(fitted):
    words = {word for text in unequal_demo().key for word in text.words if word.istitle()}
    assert not [word for word in words if len(word) > 3 and word in fitted[1].read_text()]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda m: m.update(version=3), "has version 3"),
        (lambda m: m.pop("format"), "no model of corefviz"),
        (lambda m: m.update(models=m["models"][:1]), "lacks model"),
        (lambda m: m["models"][0]["joins"]["votes"]["links them"].pop(), "too few or too many"),
        (lambda m: m["models"][0]["joins"]["context"].pop("nesting"), "too few or too many"),
        (lambda m: m["models"][0]["joins"]["context"].update(nesting=float("nan")), "context"),
        (lambda m: m["models"][0].update(lead="x"), "unknown or repeated"),
    ],
)
def test_a_damaged_model_is_refused(fitted, tmp_path, damage, message):
    systems, path, _ = fitted
    damage(model := json.loads(path.read_text()))
    (tmp_path / "m.json").write_text(json.dumps(model))
    with pytest.raises(CorefError, match=f"m.json: .*{message}"):
        corefviz.merge(systems, model=tmp_path / "m.json")


def test_the_command_saves_applies_and_refuses(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    demo = unequal_demo()
    for name, corpus in zip("kab", (demo.key, *demo.systems[1:]), strict=False):
        corefviz.write(part(corpus, slice(2)), f"{name}.conll")
    merge = ["merge", "a.conll", "b.conll", "-o"]
    learn = ["--method", "learned", "--key", "k.conll", "--singletons", "drop"]
    assert main([*merge, "one.conll", *learn, "--save-model", "m.json"]) == 0
    assert main([*merge, "two.conll", "--model", "m.json"]) == 0
    assert Path("one.conll").read_text() == Path("two.conll").read_text()
    Path("short.json").write_text(Path("m.json").read_text()[:200])
    for flags, message in (
        (["--model", "short.json"], "short.json, line"),
        (["--model", "m.json", "--method", "cspa"], "leave the method out"),
        (["--save-model", "x.json"], "no model to save"),
        ([*learn, "--save-model", "k.conll"], "would change the input"),
        ([*learn, "--save-model", "out.conll"], "a file of its own"),
    ):
        assert main([*merge, "out.conll", *flags]) == 1
        assert message in capsys.readouterr().err
    assert not Path("out.conll").exists()


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_still_means_what_it_meant(version):
    """The totals were computed when the version was made."""
    folder = Path(corefviz.__file__).parent / "datasets" / "illustration"
    systems = [folder / f"{name}.txt" for name in ("careful", "eager", "hasty")]
    model = SAMPLES / f"model-{version}.json"
    trace = corefviz.trace(systems, model=model)
    expected = json.loads((SAMPLES / f"model-{version}-totals.json").read_text())
    assert [merge.total for merge in trace.merges] == pytest.approx(expected, abs=1e-4)
    assert set(corefviz.weights(systems, model=model)["system"]) == {"", *trace.system_names}


def test_the_model_has_just_the_features_of_the_version_that_it_writes():
    today = {
        "mentions": (set(MENTION_VOTES), set(MENTION_CONTEXT)),
        "joins": (set(JOIN_VOTES), set(JOIN_CONTEXT)),
    }
    assert today == FEATURES, (
        "The features have changed. Leave version 2 and its FEATURES as they are, and add a "
        "version 3 with a sample. Files of version 2 must still merge as they did: give a new "
        "feature the weight 0 in them, and go on computing a dropped one for them."
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda m: m.update(models=m["models"][:1]), "lacks model"),
        (lambda m: m["models"][0]["links"]["votes"][0].pop(), "too few or too many"),
        (lambda m: m["new_documents"][0][0].append("x"), "unknown or repeated"),
    ],
)
def test_a_damaged_model_of_version_1_is_refused(damage, message):
    damage(model := json.loads((SAMPLES / "model-1.json").read_text()))
    with pytest.raises(CorefError, match=f"m.json: .*{message}"):
        parse_model(json.dumps(model), "m.json")


def test_version_1_leaves_to_auto_what_it_has_no_weights_for():
    linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
    outputs = {"careful": {"a": linked, "b": apart}, "eager": {"a": linked, "b": apart}}
    systems = [corefviz.read(own, name=n) for n, own in (outputs | {"hasty": {"a": apart}}).items()]
    with pytest.warns(CorefWarning) as caught:
        merged = corefviz.merge(systems, model=SAMPLES / "model-1.json")
    assert any("as by the auto method" in str(warning.message) for warning in caught)
    assert merged["b"].entities == (((0, 0),), ((2, 2),))
