from dataclasses import astuple

import pytest

import corefviz
from benchmarks import shapes
from corefviz.ensemble.evaluation import verdicts
from corefviz.ensemble.methods.paper import cause_of_wait, merge_partitions, trace_merges
from corefviz.ensemble.settings import MergeSettings
from corefviz.model import make_partition
from corefviz.model.progress import listening
from tests.partitions import letters


def run(*systems, **settings):
    return trace_merges(
        [letters(s) for s in systems], systems, MergeSettings(method="paper", **settings)
    )


# The systems dispute d. Once the ensemble is "abcd ef", only the first links its two entities.
# With twins, each side then has 10 MUC links and they share 9; after the merge, 10 of 10 and 11.
MUC_CHANGE = 20 / 21 - 9 / 10
# Recall 7/9 and precision 3/4 become 1 and 1/2.
BCUB_CHANGE = 2 / 3 - 42 / 55
# Alignments of 6/7 and 4/5 over four entities become one of 2/3 over three.
CEAFE_CHANGE = 4 / 9 - 29 / 35


@pytest.mark.parametrize(
    ("metric", "change", "votes", "result"),
    [
        ("muc", MUC_CHANGE, [2, -1], "abcdef"),
        ("bcub", BCUB_CHANGE, [-1, -1], "abcd ef"),
        ("ceafe", CEAFE_CHANGE, [-1, -1], "abcd ef"),
        ("mela", (MUC_CHANGE + BCUB_CHANGE + CEAFE_CHANGE) / 3, [-1, -1], "abcd ef"),
    ],
)
def test_one_link_between_two_entities_convinces_muc_alone(metric, change, votes, result):
    trace = run("abc def", "abcd ef", metric=metric)
    last = trace.merges[-1]
    assert trace.merged_entities(4) == letters("abcd ef")
    assert [vote.links for vote in last.votes] == [True, False]
    assert last.votes[0].change == pytest.approx(change)
    assert [vote.value for vote in last.votes] == votes
    assert trace.outcome().entities == letters(result)


def test_ceaf_can_vote_for_a_pair_that_the_system_separates():
    trace = run("abc def", "ab cf de", metric="ceafe")
    merge = trace.merges[2]
    assert trace.merged_entities(2) == letters("ab c")
    # Cached when ab formed: the alignment falls from 7/3 to 32/15, but over 7 entities, not 8.
    assert astuple(merge.votes[1])[:3] == (2, pytest.approx(64 / 105 - 7 / 12), False)
    assert merge.scored_after == 1
    assert merge.disputed


def test_a_system_without_a_mention_abstains_but_continuous_votes_count_it():
    binary = run("ab", "a c", metric="muc").merges[0]
    assert (binary.total, binary.votes[1].value, binary.disputed) == (2, 0, False)
    continuous = run("ab", "a c", metric="muc", votes="continuous").merges[0]
    assert continuous.total == pytest.approx((6 / 7 - 4 / 6) + (4 / 6 - 4 / 5))


def test_a_total_equal_to_the_threshold_stops_the_search():
    trace = run("ab", "a b", "a b")
    assert (trace.outcome().merges, trace.outcome().stopped_by) == (0, "threshold")
    assert (trace.outcome(-0.5).merges, trace.outcome(-0.5).stopped_by) == (1, "no candidates")


def test_weights_let_one_system_outvote_two():
    assert run("ab", "a b", "a b", weights=(1.5, 1, 1)).outcome().entities == letters("ab")


def test_table_2_of_the_paper():
    clinton = [(1, 2), (25, 26)]
    you, we, yemen = [(60, 60), (71, 71)], [(58, 58), (68, 68)], [(80, 80), (140, 141)]
    salay = [(81, 84), (95, 96), (125, 125)]
    investigation = [(92, 93), (137, 138)]
    fernandes = [clinton, [(12, 15), (115, 116)], you, we, yemen, salay, investigation]
    martschat = [clinton, [(41, 47), (115, 116)], we, yemen, salay]
    bjorkelund = [clinton, [(12, 19), (41, 47), (115, 116)], you, we, yemen, salay[1:]]
    bjorkelund.append([(92, 93), (137, 142)])
    systems = [make_partition(system) for system in (fernandes, martschat, bjorkelund)]
    [outcome] = merge_partitions(systems, MergeSettings(method="paper"), [0])
    attack = [(12, 15), (41, 47), (115, 116)]
    assert outcome.entities == make_partition(
        [clinton, attack, you, we, yemen, salay, investigation]
    )
    assert [astuple(removal) for removal in outcome.removals] == [
        ((12, 19), "lone", 2, None, None),
        ((137, 142), "nested", None, (137, 138), None),
    ]


@pytest.mark.parametrize(
    ("lone", "result"), [("paper", "abc de"), ("remove", "abc d"), ("keep", "abcx de yz")]
)
def test_the_rules_for_mentions_that_one_system_found(lone, result):
    assert run("abcx de yz", "abc d", lone=lone).outcome().entities == letters(result)


def test_verdicts_count_the_new_links_between_mentions_of_the_key():
    found = verdicts(run("abcdex", "abcdex"), letters("abd ce"))
    assert [(v.label, v.right_links, v.links) for v in found] == [
        ("right", 1, 1),
        ("wrong", 0, 2),
        ("partly", 2, 3),
        ("wrong", 1, 4),
        ("wrong", 0, 0),
    ]


@pytest.mark.parametrize("votes", ["cached", "fresh", "continuous"])
def test_every_kind_of_vote_takes_a_long_document(votes):
    together, *_ = systems = shapes.all_or_nothing(3000)
    settings = MergeSettings(method="paper", votes=votes, metric="muc")
    assert merge_partitions(systems, settings, [0])[0].entities == together
    assert not cause_of_wait(systems, settings)


def test_too_many_candidates_bring_a_warning_and_then_a_refusal_of_fresh_votes():
    systems = [
        corefviz.Corpus(name, [corefviz.Document("novel", ("w",) * 15_000, entities)])
        for name, entities in zip("ab", shapes.one_beside_pairs(15_000), strict=True)
    ]
    with (
        pytest.warns(corefviz.CorefWarning) as warnings,
        pytest.raises(corefviz.CorefError, match="document novel: fresh votes would go through"),
    ):
        corefviz.merge(systems, votes="fresh")
    told = "document novel may take minutes: the systems propose up to 28,121,250 merges"
    assert any(told in str(warning.message) for warning in warnings)


def test_a_huge_entity_brings_a_warning_sooner_when_ceaf_votes_alone():
    systems = shapes.noisy_copies(25_000)
    assert not cause_of_wait(systems, MergeSettings(method="paper"))
    assert "huge entity" in cause_of_wait(systems, MergeSettings(method="paper", metric="ceafe"))


def test_progress_is_reported_within_a_document():
    shares = []
    with listening(shares.append):
        merge_partitions(shapes.unrelated(1500), MergeSettings(method="paper"), [0])
    assert len(shares) > 1
    assert shares == sorted(set(shares))
    assert 0 < shares[0] < shares[-1] < 1


def test_the_ensemble_beats_the_best_of_three_real_systems_by_two_points(data):
    folder = data / "gum-systems" / "test"
    names = ("xrenner-onto", "cort-multigraph", "corefgraph")
    with pytest.warns(corefviz.CorefWarning, match="repeats the span"):
        systems = [corefviz.read(folder / f"{name}.conll") for name in names]
    ensemble = corefviz.merge(systems, singletons="drop", method="paper")
    scores = corefviz.score(folder / "key.conll", [*systems, ensemble], singletons="drop")
    *singles, ours = scores.xs("mela", level="metric")["f1"]
    assert ours >= max(singles) + 0.02


def test_on_real_documents_the_signs_from_bounds_agree_with_the_exact_changes(data):
    names = ("xrenner", "cort-multigraph", "corefgraph")
    systems = [corefviz.read(data / "gum-systems" / "dev" / f"{name}.conll") for name in names]
    for document in systems[0]:
        # The search found each total from bounds, and the replay each vote from an exact change.
        for merge in corefviz.trace(systems, document=document.label, method="paper").merges:
            assert merge.total == sum(vote.value for vote in merge.votes)
