"""Entities across documents: every layout gives the same, and the scope is never guessed."""

import json
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import corefviz
from corefviz.api.sources import load
from corefviz.cli.main import main
from corefviz.experiments.results import Results
from corefviz.formats.alignment.scopes import looks_corpus_wide
from corefviz.formats.registry import MENTION_LISTS
from corefviz.metrics.scores import METRICS, score_counts
from corefviz.model import CorefError, CorefWarning, MatchRules
from corefviz.model.joining import joined, split
from tests.app.export_client import ExportClient
from tests.data import SAMPLES
from tests.formats import corpus_layouts as layouts
from tests.formats.corpus_layouts import as_one_document, events

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
KEY, SYSTEMS = events(), [events(noise, seed) for seed, noise in enumerate((0.2, 0.3, 0.5), 1)]
TEXTS = (layouts.one_block, layouts.blocks)
LISTS = (layouts.id_map, layouts.id_lists, layouts.table, layouts.records)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(name, layout, found, is_shuffled=False):
    if is_shuffled:
        groups = layouts.by_document(found) if layout in TEXTS else [[each] for each in found]
        found = [each for own in Random(name).sample(groups, len(groups)) for each in own]
    Path(name).write_text(layout(found))
    return name


def put_all(layout):
    return put("key", layout, KEY), [
        put(n, layout, own) for n, own in zip("abc", SYSTEMS, strict=True)
    ]


def f1(key, system, **settings):
    scores = corefviz.score(key, [system], **settings)["f1"].droplevel(0)
    return scores[["muc", "bcub", "ceafe", "lea"]].round(12).tolist()


def expected(scope="corpus", found=SYSTEMS[0]):
    return f1(as_one_document(KEY, scope), as_one_document(found, scope))


PAIRS = [
    *((one, other) for kind in (TEXTS, LISTS) for one in kind for other in kind),
    *((text, layouts.records) for text in TEXTS),
    *((layouts.records, text) for text in TEXTS),
]


@pytest.mark.parametrize(("ours", "theirs"), PAIRS, ids=lambda layout: layout.__name__)
def test_any_two_layouts_score_alike_in_any_order_and_scope(ours, theirs):
    key, system = put("key", ours, KEY), put("a", theirs, SYSTEMS[0], is_shuffled=True)
    for scope in ("corpus", "topic", "document"):
        assert f1(key, system, scope=scope) == expected(scope)
        assert f"scope:{scope}" in corefviz.score(key, system, scope=scope).attrs["signature"]
    if {ours, theirs} != {layouts.blocks}:
        assert f1(key, system) == expected()


def test_ids_that_look_corpus_wide_stop_every_command_until_the_scope_is_given(capsys):
    key, systems = put_all(layouts.blocks)
    for command in (
        ["score", key, *systems],
        ["merge", *systems, "-o", "out.conll"],
        ["convert", key, "-o", "out.conll"],
        ["entities", key],
    ):
        assert main(command) == 1
        assert "--scope" in capsys.readouterr().err
        assert main([*command, "--scope", "corpus"]) == 0


def test_ids_that_restart_mean_documents_even_beside_a_key_across_them():
    numbers = {}
    local = [
        each._replace(
            cluster=(own := numbers.setdefault(each.document, {})).setdefault(
                each.cluster, len(own)
            )
        )
        for each in SYSTEMS[0]
    ]
    system = put("a", layouts.blocks, local)
    assert f1(system, system) == [1] * 4
    assert "scope" not in corefviz.score(system, system).attrs["signature"]
    within = f1(as_one_document(KEY), as_one_document(SYSTEMS[0], "document"))
    assert f1(put("key", layouts.one_block, KEY), system) == within


def test_no_real_corpus_of_separate_documents_looks_corpus_wide(data):
    paths = [
        *data.glob("gum-systems/*/*.conll"),
        data / "gum" / "test",
        *data.glob("dialects/*.conll"),
    ]
    assert len(paths) > 8
    assert [path.name for path in paths if looks_corpus_wide(corefviz.read(path))] == []


@pytest.mark.parametrize("layout", [*TEXTS, *LISTS], ids=lambda layout: layout.__name__)
def test_every_layout_merges_into_its_own_and_converts_into_all_others(layout):
    key, systems = put_all(layout)
    assert main(["merge", *systems, "--scope", "corpus", "-o", "merged"]) == 0
    assert corefviz.read("merged").documents[0].format == corefviz.read("a").documents[0].format
    assert Path("merged").read_text().count("#begin") == Path("a").read_text().count("#begin")
    merged = corefviz.merge(systems, scope="corpus")
    assert f1(key, "merged", scope="corpus") == f1(key, merged, scope="corpus")
    assert f1(key, merged, scope="corpus")[1] > expected(found=SYSTEMS[2])[1]
    for name in (*MENTION_LISTS, "conll-corpus", "conll-documents", "jsonlines"):
        for file in (key, "a"):
            corefviz.write(file, f"{file}.{name}", format=name, scope="corpus")
        pair = f"key.{name}", f"a.{name}"
        assert f1(*pair, scope="corpus") == expected(), name
        assert name == "conll-documents" or f1(*pair) == expected(), name


def test_a_merge_within_topics_is_written_with_ids_that_go_on():
    _, systems = put_all(layouts.one_block)
    assert main(["merge", *systems, "--scope", "topic", "-o", "out.conll"]) == 0
    merged = corefviz.merge(systems, scope="topic")
    assert [text.name for text in merged] == [f"topic {n}" for n in range(1, 8)]
    assert f1("out.conll", merged, scope="corpus") == [1] * 4


def test_repeated_and_unknown_ids_are_named():
    key = put("key", layouts.id_map, KEY)
    with pytest.warns(CorefWarning, match="the key lacks, 1 mention: stray_9"):
        corefviz.score(
            key, put("a", layouts.table, [*KEY, KEY[0]._replace(document="stray", sentence=9)])
        )
    with pytest.warns(CorefWarning, match=r"line 86: the mention '1_1ecb.xml_0' is listed again"):
        assert f1(key, put("a", layouts.table, [*KEY, KEY[0]])) == [1] * 4
    Path("b").write_text('{\n"m1": 1,\n"m2": 1,\n"m1": 2}')
    with pytest.raises(CorefError, match=r"line 4: the mention 'm1' .* two clusters"):
        corefviz.read("b")
    with pytest.raises(CorefError, match="no mention in common"):
        corefviz.score(key, [{"m1": 1, "m2": 1}])
    with pytest.raises(CorefError, match="has an id but no tokens"):
        corefviz.score(put("key", layouts.one_block, KEY), "a")


def test_a_document_that_the_key_lacks_is_not_scored():
    key, system = put("key", layouts.one_block, KEY[:-4]), put("a", layouts.one_block, SYSTEMS[0])
    assert f1(key, system) == f1(as_one_document(KEY[:-4]), as_one_document(SYSTEMS[0][:-4]))


def test_links_survive_other_tokens():
    Path("a").write_text(
        layouts.blocks(SYSTEMS[0]).replace("happened\t-", "hap\t-\nx\t0\t2\tpened\t-")
    )
    assert f1(put("key", layouts.one_block, KEY), "a") == expected()


def test_joining_and_splitting_keeps_zeros_trees_and_names():
    documents = [
        *corefviz.read(SAMPLES / "zahrada.conllu"),
        *corefviz.read(SAMPLES / "harbour.conllu"),
    ]
    whole = joined("all", [each.with_entities(each.entities) for each in documents])
    words = [each.text(span) for each in documents for span in each.mentions]
    assert list(map(whole.text, whole.mentions)) == words
    for before, after in zip(documents, split(whole, {}), strict=True):
        assert before == after
        assert before.mention_layers.heads == after.mention_layers.heads
        assert (before.mention_layers.empty_nodes or None) == after.mention_layers.empty_nodes
        assert before.layers.heads in ((), after.layers.heads)


def test_significance_resamples_topics_and_gives_no_p_for_too_few(capsys):
    key, systems = put_all(layouts.one_block)
    gains = corefviz.results(key, systems).gains("c")
    assert gains.loc["a", "raw_p"] == 2 / 2**7
    assert 0 < gains.loc["a", "low"] < gains.loc["a", "gain"] < gains.loc["a", "high"]
    assert main(["score", key, *systems, "--baseline", "c"]) == 0
    assert "over topics" in " ".join(capsys.readouterr().out.split())
    results = Results.of_systems(load(systems, key, MatchRules()), "keep")
    for metric in METRICS:
        parts = results.counts_by_unit(results.entries[2], metric)
        assert score_counts(parts, metric).f1 == pytest.approx(
            results.score(results.entries[2], metric).f1
        )
    few = [
        put(name, layouts.one_block, own[:36])
        for name, own in zip("kac", (KEY, *SYSTEMS), strict=False)
    ]
    assert corefviz.results(few[0], few[1:]).gains("c")["p"].isna().all()
    assert main(["compare", *few, "--jobs", "1"]) == 0
    assert "3 topics are too few" in " ".join(capsys.readouterr().out.split())


def test_scores_break_down_by_topic_and_by_the_reach_of_links():
    key, systems = put_all(layouts.one_block)
    results = corefviz.results(key, systems[:1])
    own = [as_one_document(each[12:24]) for each in (KEY, SYSTEMS[0])]
    assert results.breakdown("topic", "bcub").loc["2", "a"] == pytest.approx(f1(*own)[1])
    for reach, is_within in ("within a document", True), ("across documents", False):
        gold, found = (
            {
                (a.id, b.id)
                for a, b in combinations(each, 2)
                if a.cluster == b.cluster and (a.document == b.document) == is_within
            }
            for each in (KEY, SYSTEMS[0])
        )
        row = results.breakdown("links").loc[reach]
        assert (row["links"], row["a"]) == (
            len(gold),
            pytest.approx(2 * len(gold & found) / (len(gold) + len(found))),
        )


def test_an_event_is_listed_and_drawn_with_its_documents():
    _, systems = put_all(layouts.one_block)
    first = corefviz.entities("key").iloc[0]
    assert len(set(first["documents"].split("; ")) & {each.document for each in KEY}) > 1
    trace = corefviz.trace(systems)
    step, merge = next(
        (n, m) for n, m in enumerate(trace.merges, 1) if m.right[0] // 16 > m.left[0] // 16
    )
    drawn = {
        text.get_text()
        for text in corefviz.figure("text", systems, step=step).findobj(
            lambda each: hasattr(each, "get_text")
        )
    }
    assert {KEY[span[0] // 4].document for span in (merge.left, merge.right)} <= drawn


@pytest.mark.parametrize("layout", [layouts.blocks, layouts.records], ids=["blocks", "records"])
def test_the_data_tab_asks_for_the_scope_and_a_saved_state_keeps_it(layout):
    key, systems = put_all(layout)
    dialog = ExportClient(systems, key=key)
    assert ("--scope" in dialog.screen("Data")["problem"]) == (layout is layouts.blocks)
    dialog.ask("Data", "chooseScope", scope="topic")
    dialog.screen("Merge", lambda own: own["menu"] and own["menu"]["document"] == "topic 1")
    dialog.open("Merge")
    assert "--scope topic" in dialog.make("corpus", "mention-map")["command"]
    Path("state.json").write_bytes(dialog.make("state", "json")["content"])
    reopened = ExportClient(state="state.json")
    reopened.open("Merge")
    merged = json.loads(reopened.make("corpus", "mention-map")["content"])
    assert merged == json.loads(dialog.make("corpus", "mention-map")["content"])
    assert layout is layouts.blocks or merged.keys() == {each.id for each in KEY}


def test_ecb_plus_scores_as_in_its_paper_in_either_layout(data):
    folder = data / "ensembles" / "events-ecbplus" / "original"
    paper = {"trained-ecbp": 78.27, "silver-abc": 75.46, "trained-gvc": 70.39}
    files = [folder / f"{name}.conll" for name in ("key", *paper)]
    for file in files:
        corefviz.write(file, file.name, format="conll-documents")
    names = [file.name for file in files]
    with pytest.raises(CorefError, match="--scope"):
        corefviz.score(names[0], names[1:])
    for own, scope in (files, "auto"), (names, "corpus"), ([files[0], *names[1:]], "auto"):
        scores = corefviz.score(own[0], own[1:], scope=scope)["f1"].unstack()["mela"]
        assert (100 * scores).round(2).to_dict() == paper


def listed(name, header, rows):
    Path(name).write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    return name


def test_a_prediction_is_told_from_the_key_beside_it():
    rows = [("m1", 0, 5), ("m2", 0, 5), ("m3", 0, 6), ("m4", 1, 6)]
    key, system = (
        listed(f"{k}.csv", "mention_id,cluster", [(r[0], r[k]) for r in rows]) for k in (1, 2)
    )
    for header in ("cluster_id,pred", "gold_cluster,predicted_cluster_id", "gold,cluster_id"):
        both = listed("both.csv", f"mention_id,{header}", rows)
        assert f1(key, both) == f1(both, both) == f1(both, system) == f1(key, system) != [1] * 4
    with pytest.raises(CorefError, match="event_id and cluster hold different clusters"):
        corefviz.read(listed("two.csv", "mention_id,event_id,cluster", rows))


def test_lists_as_spreadsheets_and_scripts_write_them():
    header = "mention_id,topic,cluster_id"
    rows = [(f"m{t}{n}", t, n // 2) for t in range(3) for n in range(4)]
    key = listed("key.csv", header, [(m, t, 10 * t + own) for m, t, own in rows])
    with pytest.warns(CorefWarning, match="numbered anew in each topic"):
        assert f1(key, listed("a.csv", header, rows)) == [1] * 4
    [text] = corefviz.read(listed("b.csv", header, [(m, t, "NA") for m, t, _ in rows]))
    assert len(text.entities) == 12
    with pytest.raises(CorefError, match=r"line 2: the id 1.77410E\+16 has been rounded"):
        corefviz.read(listed("c.csv", header, [("m1", 1, "1.77410E+16")]))


def test_places_count_where_each_list_numbers_its_own_rows():
    header, rows = "mention_id,doc_id,start,end,cluster_id", [("d", n, n, n // 2) for n in range(4)]
    key = listed("key.csv", header, [(n, *row) for n, row in enumerate(rows)])
    shuffled = [(n, *rows[k]) for n, k in enumerate((0, 2, 1, 3))]
    with pytest.warns(CorefWarning, match="matched by their places"):
        assert f1(key, listed("a.csv", header, shuffled)) == [1] * 4


def test_ids_that_go_on_across_blocks_of_several_documents_are_followed():
    def in_pairs(found):
        documents = layouts.by_document(found)
        blocks = (
            layouts.one_block([e for own in documents[n : n + 2] for e in own])
            for n in range(0, len(documents), 2)
        )
        return "\n".join(block.replace("test_events", f"b{n}") for n, block in enumerate(blocks))

    whole, parted = put("whole", layouts.one_block, KEY), put("parted", in_pairs, KEY)
    assert f1(whole, parted) == f1(parted, whole, scope="corpus") == [1] * 4
    with pytest.raises(CorefError, match="--scope"):
        f1(parted, parted)
