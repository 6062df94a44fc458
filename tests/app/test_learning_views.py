"""The averaged curves, their figure, and the Learn tab, without a browser."""

from multiprocessing import active_children
from statistics import stdev
from threading import Event, current_thread

import pytest

import corefviz
from corefviz.active.settings import series_label
from corefviz.active.trace import Round
from corefviz.api.plotting import plot_curves
from corefviz.app.learn.experiment import CorpusChoice, corpus_choices
from corefviz.app.learn.tab import LearnTab
from corefviz.experiments.curves import curves_frame, format_curves
from corefviz.experiments.learning import LearningJob
from corefviz.figures.learning import average_curves
from tests.app.client import Client
from tests.app.export_client import ExportClient
from tests.browser.drivers import wait_until


def point(run, links, score, chosen_by="strategy", name="link"):
    return Round(name, "tree", run, links, 1, score, 0.5, 0.5, 0.5, chosen_by)


ROUNDS = [
    *(point(1, 80, 0.1, "seed"), point(1, 100, 0.9), point(1, 200, 0.5), point(1, 300, 0.7)),
    *(point(2, 120, 0.3, "seed"), point(2, 200, 0.6)),
    *(point(3, 130, 0.2, "seed"), point(3, 200, 1.0)),
]


def test_runs_are_averaged_where_all_have_left_their_seed_sets():
    [curve] = average_curves(ROUNDS)
    assert (curve.links, curve.runs) == ([110, 200, 300], [3, 3, 1])
    muc, error = curve.scores["muc"], stdev([0.5, 0.6, 1.0]) / 3**0.5
    assert muc.mean == pytest.approx([0.2, 0.7, 0.7])
    assert muc.low[1:] == pytest.approx([0.7 - error, 0.7])
    assert muc.high[1:] == pytest.approx([0.7 + error, 0.7])


def test_series_that_the_theme_lacks_still_look_different():
    curves = average_curves(point(1, 9, 0.5, name=n) for n in ("b", "link:forest", "link", "a"))
    assert len({c.colour for c in curves}) == len({c.dashes for c in curves}) == 4


def test_the_figure_is_the_same_from_a_table_and_from_its_file(tmp_path):
    rounds = [*ROUNDS, point(1, 50, 0.4, name="<b>$x$")]
    (tmp_path / "c.csv").write_text(format_curves(rounds, "seed:0"))
    figure = plot_curves(tmp_path / "c.csv")
    assert figure == plot_curves(curves_frame(rounds, "seed:0"))
    assert [note.text for note in figure.layout.annotations] == ["MUC", "B³", "CEAF-e", "MELA"]
    line, other = (trace for trace in figure.data if trace.showlegend)
    assert line.y == pytest.approx([20, 70, 70])
    assert other.name == "&lt;b&gt;&#36;x&#36; (tree)"
    assert figure.layout.meta == "seed:0"
    with pytest.raises(corefviz.CorefError, match="lacks the columns muc"):
        plot_curves(curves_frame(rounds, "").drop(columns="muc"))


@pytest.fixture
def client():
    widget = corefviz.dashboard()
    yield Client(widget)
    widget.close()


def start(client, **changes):
    client.ask("Learn", "start", form=client.screen("Learn")["form"] | changes)
    return client.screen("Learn", lambda screen: not screen["isPreparing"])


def test_a_start_that_is_cancelled_while_its_files_are_read_never_runs(client):
    readers, may_go_on, demo = [], Event(), corpus_choices()["demo"]

    def load(*paths):
        readers.append(current_thread())
        may_go_on.wait()
        return demo.load(*paths)

    client.shell.tab(LearnTab).corpora["slow"] = CorpusChoice("", "", load)
    client.ask("Learn", "start", form=client.screen("Learn")["form"] | {"corpus": "slow"})
    wait_until(lambda: readers)
    client.ask("Learn", "cancel")
    may_go_on.set()
    readers[0].join()
    screen = client.screen("Learn")
    assert (screen["experiment"], screen["error"], screen["isPreparing"]) == (None, "", False)


def test_curves_that_are_replaced_can_be_had_back(client):
    files = [format_curves(rounds, "seed:0") for rounds in (ROUNDS, ROUNDS[:4])]
    for number, text in enumerate(files):
        client.ask("Learn", "load", content=text.encode(), name=f"{number}.csv")
    assert "committee must be" in start(client, committee=1)["error"]
    with pytest.raises(Exception, match=r"bad\.csv, line 1"):
        client.ask("Learn", "load", content=b"strategy,run\nlink,1\n", name="bad.csv")
    for number, text in enumerate(files):
        [(identity, words)] = client.screen("Learn")["earlier"].items()
        assert words == f"{number + 1}. Loaded from {number}.csv (300 links)"
        client.ask("Learn", "goBack", identity=identity)
        assert client.ask("Learn", "csv") == text


@pytest.mark.usefixtures("real_workers")
def test_no_worker_outlives_a_restart_a_cancel_or_the_widget(client):
    others = set(active_children())

    def workers():
        return set(active_children()) - others

    def started(earlier):
        start(client, budget=50_000, runs=9)
        wait_until(lambda: workers() - earlier)
        return workers() - earlier

    assert client.screen("Learn")["experiment"] is None
    first = started(set())
    started(first)
    assert not first & workers()
    client.ask("Learn", "cancel")
    assert client.screen("Learn")["experiment"]["status"] == "cancelled"
    assert not workers()
    started(set())
    client.widget.close()
    assert not workers()


def test_a_strategy_cancelled_before_its_first_point_is_named_and_none_is_best(monkeypatch):
    def only_two_strategies(_):
        yield from (point(1, 100, 0.9), point(1, 100, 0.5, name="random"))
        is_cancelled.wait(60)

    def bold(table):
        return [cell for rows in table["groups"] for row in rows for cell in row if cell["isBest"]]

    is_cancelled, client = Event(), ExportClient()
    monkeypatch.setattr(LearningJob, "__iter__", only_two_strategies)
    start(client, strategies=["link", "random", "antecedent"], runs=1)
    client.screen("Learn", lambda screen: len(screen["experiment"]["curves"]) == 2)
    client.ask("Learn", "cancel")
    is_cancelled.set()
    note = client.screen("Learn")["experiment"]["unscoredNote"]
    assert f"“{series_label('antecedent', '')}”" in note
    client.open("Learn")
    assert note.encode() in client.make("learning-page", "html")["content"]
    assert b"Missing, as the run" in client.make("learning", "svg")["content"]
    tables = [client.ask("Learn", "table"), client.make("learning-table", "tex")["table"]]
    csv = client.ask("Learn", "csv")
    client.ask("Learn", "load", content=csv.encode(), name="curves.csv")
    for table in (*tables, client.ask("Learn", "table")):
        assert note in " ".join(table["notes"])
        assert not bold(table)
    # Its rows may come from another file, and then nothing is missing.
    rest = csv.splitlines()[1].replace("link", "antecedent", 1)
    client.ask("Learn", "load", content=(csv + rest).encode(), name="curves.csv")
    assert bold(client.ask("Learn", "table"))
    client.widget.close()
