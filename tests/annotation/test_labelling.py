import csv
import json
from base64 import b64decode

import pytest

import corefviz
from corefviz.active.strategies import LABELLING_STRATEGIES
from corefviz.annotation.answers import Answer
from corefviz.annotation.label.learner import label_session
from corefviz.annotation.label.progress import LearningProgress
from corefviz.api.labelling import assign
from corefviz.app.label.labelling import Labelling
from corefviz.app.workspace import SharedCurves
from corefviz.cli.main import main
from corefviz.datasets.demo import demo_texts
from corefviz.experiments.curves import parse_curves
from corefviz.model import Corpus, Document
from corefviz.resolvers.features.rows import find_candidates
from tests.annotation.oracle import ScriptedOracle
from tests.annotation.test_store import TEXT
from tests.app.client import Client
from tests.data import SAMPLES

KEY = Corpus("key", demo_texts("train").documents[:4])


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """A session that is past its cold start."""
    session = label_session(
        assign(KEY, tmp_path_factory.mktemp("label") / "store", demo_texts("test"))
    )
    ScriptedOracle(KEY, points_out=False).answer(session, 160)
    return session


def resumed(taught, folder, strategy="antecedent", texts=KEY):
    (folder / "store").write_bytes(taught.store.path.read_bytes())
    return label_session(assign(texts, folder / "store", strategy=strategy))


@pytest.mark.parametrize("strategy", LABELLING_STRATEGIES)
def test_no_strategy_asks_what_is_known(strategy, taught, tmp_path):
    session, oracle, sizes = resumed(taught, tmp_path, strategy), ScriptedOracle(KEY), set()
    session.retrain()
    for _ in range(20):
        before = session.log
        [question] = oracle.answer(session, 1)
        known = before.about(question.document)
        settled = {*known.answered, *dict(known.inferred())}
        assert settled.isdisjoint((question.mention, span) for span in question.offered)
        sizes.add(len(question.offered))
    assert (max(sizes) > 1) == (strategy == "neighborhood")


def test_the_entities_of_the_file_change_nothing(taught, tmp_path, monkeypatch):
    def outcome(documents):
        corefviz.write(Corpus("texts", documents), "texts.conllu")
        session = resumed(taught, tmp_path, texts="texts.conllu")
        asked = ScriptedOracle(KEY).answer(session, 8)
        assert main(["label", "texts.conllu", "--store", "store", "-o", "a", "--links", "b"]) == 0
        return (
            asked,
            Labelling(session, False, None).screen(),
            *((tmp_path / name).read_text("utf-8") for name in "ab"),
        )

    monkeypatch.chdir(tmp_path)
    scrambled = [[text.mentions[n::40] for n in range(40)] for text in KEY]
    assert outcome(map(Document.with_entities, KEY, scrambled)) == outcome(KEY)


def test_the_first_questions_are_likely_links(tmp_path):
    session = label_session(assign(KEY, tmp_path / "store", strategy="random"))
    ScriptedOracle(KEY, points_out=False).answer(session, 30)
    assert 10 <= sum(answer.chosen is not None for answer in session.log.given) < 30


@pytest.mark.parametrize("strategy", ["antecedent", "neighborhood"])
def test_answering_everything_gives_the_key(strategy, tmp_path):
    text = KEY.documents[0]
    few = set(text.mentions[:12])
    key = Corpus("few", [text.with_entities(few.intersection(e) for e in text.entities)])
    session = label_session(assign(key, tmp_path / "store", strategy=strategy))
    assert len(ScriptedOracle(key).answer(session, 66)) < 66
    assert session.is_finished
    corpus, links = corefviz.labelled(key, tmp_path / "store")
    assert corpus.documents == key.documents
    assert (len(links), set(links.source)) == (66, {"answered", "inferred"})


def test_what_is_skipped_or_struck_is_not_asked_again(tmp_path):
    texts = corefviz.read(TEXT)
    session = label_session(assign(texts, tmp_path / "store"))
    session.retrain()
    skipped = session.question
    session.answer("tab", Answer(skipped, "skip"))
    struck = session.question.offered[0]
    session.answer("tab", Answer(session.question, "not a mention", struck))
    rest = ScriptedOracle(texts).answer(label_session(session.questioner.assignment), 99)
    assert len(rest) > 5
    assert skipped not in rest
    assert all(struck not in (question.mention, *question.offered) for question in rest)


def test_documents_with_one_mention_or_none(tmp_path):
    lone = Corpus("lone", [Document("a", ["Hello"]), Document("b", ["Ann"], [[(0, 0)]])])
    session = label_session(assign(lone, tmp_path / "store"))
    session.retrain()
    assert session.is_finished
    assert LearningProgress(session.questioner, lone).advance([])
    assert corefviz.labelled(lone, tmp_path / "store")[0].documents == lone.documents
    with pytest.raises(corefviz.CorefError, match="nothing to label"):
        assign(Corpus("bare", lone.documents[:1]), tmp_path / "other")


def test_progress_follows_from_the_answers(taught):
    progress, answers = LearningProgress(taught.questioner, demo_texts("test")), taught.log.given
    while progress.advance(answers):
        pass
    first, *_, last = progress.points
    assert (first.change, last.answers) == (None, 160)
    assert 0 < last.change < 0.5
    model = taught.questioner.model(answers)
    output = [
        text.with_entities(model.resolve(find_candidates(text))) for text in demo_texts("test")
    ]
    scores = corefviz.score(demo_texts("test"), Corpus("output", output))
    assert last.score == pytest.approx(scores.loc[("output", "mela"), "f1"])
    progress.advance(answers[:25] + answers[26:])
    assert [point.answers for point in progress.points] == [0, 10, 20]


def test_the_score_does_not_dip_as_the_learner_takes_over(tmp_path):
    """In this run the forest alone falls five points below the rule of thumb."""
    texts = demo_texts("train").documents
    train, held_out = Corpus("train", texts[::2]), Corpus("held out", texts[1::2])
    session = label_session(assign(train, tmp_path / "store"), seed=4)
    ScriptedOracle(train, points_out=False).answer(session, 160)
    progress, answers = LearningProgress(session.questioner, held_out), session.log.given
    rule, *later = (
        progress.score(session.questioner.model(answers[:n])) for n in (0, 70, 130, 160)
    )
    assert min(later) >= rule
    assert later[-1] > rule


def test_simulated_curves_are_shown_only_on_their_own_test_key(tmp_path):
    client = Client(corefviz.label(TEXT, tmp_path / "store", key=KEY))
    client.ask("Label", "begin")
    rounds = parse_curves((SAMPLES / "curves-1.csv").read_text(), "curves").rounds
    for key in (KEY, demo_texts("test"), KEY, None):
        client.shell.workspace.simulation = SharedCurves(rounds, lambda key=key: key)
        client.ask("Label", "begin")
        client.screen("Label", lambda s, key=key: bool(s["session"]["simulated"]) == (key is KEY))
    client.widget.close()


def test_two_dashboards_count_one_link_once_and_only_a_commit_is_saved(tmp_path):
    clients = [Client(corefviz.label(TEXT, tmp_path / "store")) for _ in range(2)]
    for client in clients:
        client.ask("Label", "begin")
    shown = clients[0].screen("Label", lambda screen: screen["session"]["question"])
    no = {"retracts": [], "question": shown["session"]["question"], "kind": "links", "chosen": None}
    for request, details in (("answer", no), ("retract", {"retracts": [1]})):
        replies = [client.ask("Label", request, tab="tab", **details) for client in clients]
        assert [reply["isSaved"] for reply in replies] == [True, False]
        counts = [client.screen("Label")["session"]["given"] for client in clients]
        assert counts == [int(request == "answer")] * 2
    assert len(label_session(assign(TEXT, tmp_path / "store")).log.entries) == 2
    for client in clients:
        client.widget.close()


def test_the_mentions_are_the_predicted_ones_where_a_record_has_gold_too(tmp_path):
    record = {"sentences": [["a", "b"]], "clusters": [[[0, 0]]], "predicted_clusters": [[[1, 1]]]}
    (tmp_path / "both.jsonl").write_text(json.dumps({"doc_key": "d", **record}))
    assert assign(tmp_path / "both.jsonl", "store").texts.documents[0].mentions == ((1, 1),)


def test_the_command_exports_a_system_and_inert_links(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    key = Corpus("key", [Document("@d", ["=SUM(1)", "李", "it"], [[(0, 0), (2, 2)], [(1, 1)]])])
    corefviz.write(key, "key.conll")
    ScriptedOracle(key).answer(label_session(assign("key.conll", "s")), 3)
    assert main(["label", "key.conll", "--store", "s", "-o", "out.jsonl", "--links", "-"]) == 0
    printed = capsys.readouterr()
    rows = list(csv.DictReader(printed.out.splitlines()))
    assert [(r["document"], r["anaphor"], r["antecedent"], r["coreferent"]) for r in rows] == [
        ("'@d", "李", "'=SUM(1)", "False"),
        ("'@d", "it", "'=SUM(1)", "True"),
        ("'@d", "it", "李", "False"),
    ]
    assert "predicted: 0" in printed.err
    assert corefviz.merge(["out.jsonl", "k=key.conll"]).documents == key.documents


def test_a_store_may_not_lie_among_the_keys_documents(tmp_path):
    corefviz.write(corefviz.read(TEXT), f"{tmp_path}/key/")
    with pytest.raises(corefviz.CorefError, match="would be read as a document"):
        assign(TEXT, tmp_path / "key" / "s", tmp_path / "key")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--store s -o s", "would change the input s"),
        ("--store s -o out --links out", "different files"),
        ("--store s -o out", "No such file"),
        ("--store s -o out --key texts", "--key is for labelling"),
        ("--store texts/s", "would be read as a document"),
        ("--store s -o out/ --links out/l.csv", "not one inside the other"),
        ("--store s --links=", "need the name of a file"),
        ("--store s/", "the store's file"),
        ("--store nowhere/s", "cannot make it"),
    ],
)
def test_refusals_leave_no_file(flags, reason, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    corefviz.write(corefviz.read(TEXT), "texts/")
    assert main(["label", "texts", *flags.split()]) == 1
    assert reason in capsys.readouterr().err
    assert len(list(tmp_path.rglob("*"))) == 2


def test_a_download_has_the_suffix_of_its_format_and_reads_back(tmp_path):
    client = Client(corefviz.label(TEXT, tmp_path / "store"))
    client.ask("Label", "begin")
    made = client.ask("Label", "export", formatName="offsets")
    client.widget.close()
    (file := tmp_path / made["name"]).write_bytes(b64decode(made["content"]))
    assert (file.suffix, len(corefviz.read(file))) == (".json", len(corefviz.read(TEXT)))
