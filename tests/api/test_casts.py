import csv
import io
from pathlib import Path

import pytest

import corefviz
from corefviz import CorefError, Corpus, Document
from corefviz.cli.main import main
from tests.figures.printed import faults

STORY = (
    "[Tom|2] met [Elizabeth|1] at [the mill|4].\n"
    "[She|1] smiled at [him|2], and then [Lizzy|3] took [her|3] leave. So [Elizabeth|1] left."
)
FORMULA = '=HYPERLINK("x") \\input{y} | *50%* $a$'


@pytest.fixture(autouse=True)
def story(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("story.txt").write_text(STORY)


def listed(table, *columns):
    return [tuple(row) for row in table[list(columns)].to_numpy().tolist()]


def spans():
    table = corefviz.mentions("story.txt")
    return {words: (first, last) for words, first, last in listed(table, "words", "first", "last")}


@pytest.fixture
def store():
    at = spans()
    with corefviz.editing("story.txt", "edits.sqlite") as work:
        work.join("untitled", at["Elizabeth"], at["Lizzy"])
        work.rename("untitled", at["Tom"], FORMULA)
        work.comment("untitled", at["him"], "@who,\nelse?")
    return "edits.sqlite"


def test_one_system_is_listed_as_it_is_with_the_largest_first():
    assert listed(corefviz.entities("story.txt"), "document", "entity", "name", "mentions") == [
        ("untitled", 1, "Elizabeth", 3),
        ("untitled", 2, "Tom", 2),
        ("untitled", 3, "Lizzy", 2),
        ("untitled", 4, "the mill", 1),
    ]
    assert len(corefviz.entities("story.txt", singletons="drop")) == 3


def test_the_offsets_of_a_mention_lead_to_its_words():
    text = "Tom met Elizabeth at the mill.\nShe smiled at him"
    table = corefviz.mentions("story.txt").head(5)
    assert [text[start:end] for start, end in listed(table, "start", "end")] == [*table["words"]]
    assert listed(table, "entity", "first", "last", "words", "kind", "sentence")[1:4] == [
        (1, 2, 2, "Elizabeth", "name", 0),
        (4, 4, 5, "the mill", "other", 0),
        (1, 7, 7, "She", "pronoun", 1),
    ]


def test_several_systems_give_the_entities_of_their_merge():
    systems = [Corpus(system.name, system.documents[:2]) for system in corefviz.demo().systems]
    table = corefviz.mentions(systems)
    for document in corefviz.merge(systems):
        own = table[table["document"] == document.label].groupby("entity")
        assert {tuple(listed(rows, "first", "last")) for _, rows in own} == set(document.entities)
    assert set(corefviz.entities(systems, document=document.label)["document"]) == {document.label}


def test_a_store_gives_its_edits_names_and_comments_and_stays_as_it_was(store):
    before = Path(store).read_bytes()
    table = corefviz.entities("story.txt", store=store)
    assert listed(table, "name", "mentions", "aliases", "comments")[:2] == [
        ("Elizabeth", 5, "Lizzy", ""),
        (FORMULA, 2, "Tom", "@who,\nelse?"),
    ]
    assert Path(store).read_bytes() == before


def test_names_and_comments_stay_text_in_every_kind_of_file(store, capsys):
    def written(kind, *flags):
        assert main(["entities", "story.txt", "--store", store, *flags, "-o", f"a.{kind}"]) == 0
        return Path(f"a.{kind}").read_text("utf-8")

    row = list(csv.DictReader(io.StringIO(written("csv"))))[1]
    assert (row["name"], row["comments"]) == (f"'{FORMULA}", "'@who,\nelse?")
    rows = csv.DictReader(io.StringIO(written("csv", "--per-mention")))
    assert [row["comment"] for row in rows if row["words"] == "him"] == ["'@who,\nelse?"]
    assert r"\input" not in written("tex")
    assert r"{*}50\%{*} \$a\$" in written("tex")
    assert r"\\input{y} \| \*50%\* \$a\$ | 2 | Tom | @who, else? |" in written("md")


def test_the_command_prints_the_table_or_its_csv(capsys):
    assert main(["entities", "story.txt", "--top", "2"]) == 0
    out = capsys.readouterr().out
    assert "     1  Elizabeth         3\n     2  Tom               2\n" in out
    assert "It lists 2 of 4 entities." in out
    assert main(["entities", "story.txt", "-o", "-"]) == 0
    assert len(list(csv.DictReader(io.StringIO(capsys.readouterr().out)))) == 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("entities story.txt --document tale", "no document named tale"),
        ("entities story.txt --store none.sqlite", "none.sqlite"),
        ("entities story.txt --top 0", "--top"),
        ("entities story.txt -o a.pdf", "export --view cast"),
        ("export story.txt --view cast --name Lizy -o a.pdf", "did you mean Lizzy?"),
        ("export story.txt --view cast --entities 5 -o a.pdf", "has 4 entities"),
        ("export story.txt --view cast --words 1-99 -o a.pdf", "has words 1 to"),
        ("export story.txt --view cast --words 1,3 -o a.pdf", "one passage"),
        ("export story.txt --view cast --words 2 -o a.pdf", "no mention in those words"),
        ("export story.txt --view cast --method paper -o a.pdf", "does not apply"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(line, message, capsys):
    assert main(line.split()) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["story.txt"]


def test_a_text_without_entities_gives_an_empty_table_with_its_columns():
    empty = Corpus("none", [Document("story", ["Rain"])])
    with pytest.raises(CorefError, match="no mention to draw"):
        corefviz.figure("cast", empty)
    assert listed(corefviz.entities(empty), "name") == listed(corefviz.mentions(empty), "end") == []


def strips(figure):
    """By label: the count beside it, and the words that have a bar, counted from 1."""
    texts = [text.get_text() for text in figure.texts if text.get_gid() != "note"][1:]
    bars = (patch.get_data() for patch in figure.axes[0].patches)
    words = [(edges[:-1][tops > floor] + 0.5).tolist() for tops, edges, floor in bars]
    return dict(zip(texts[::2], zip(texts[1::2], words, strict=True), strict=True))


def test_the_figure_has_a_bar_at_each_mention_and_leaves_out_singletons():
    figure = corefviz.figure("cast", "story.txt", width="column")
    assert strips(figure) == {
        "Elizabeth": ("3", [3, 8, 21]),
        "Tom": ("2", [1, 11]),
        "Lizzy": ("2", [15, 17]),
    }
    assert not faults(figure)


def test_the_figure_shows_the_chosen_entities_and_passage_of_a_store(store):
    chosen = {"name": "lizzy", "entities": 3, "words": "4-17"}
    figure = corefviz.figure("cast", "story.txt", store=store, **chosen)
    assert strips(figure) == {"Elizabeth": ("3", [8, 15, 17]), "the mill": ("1", [5])}
    figure = corefviz.figure("cast", "story.txt", store=store, width="column")
    assert "after 3 edits and answers" in " ".join(text.get_text() for text in figure.texts)
    assert not faults(figure)


def test_the_bars_of_a_long_text_share_one_scale():
    often, seldom = [(k, k) for k in range(40)], [(k, k) for k in range(9_980, 10_000)]
    novel = Corpus("one", [Document("novel", ["she"] * 10_000, [often, seldom])])
    figure = corefviz.figure("cast", novel)
    tall, low = ((p.get_data().values - p.get_data().baseline) for p in figure.axes[0].patches)
    assert tall[0] == tall.sum() == 2 * low[-1] == 2 * low.sum()
    assert list(strips(figure)) == ["she (1)", "she (2)"]
