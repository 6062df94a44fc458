"""A results section: its tables against plain scoring, and the files that hold them."""

import csv
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import corefviz
from corefviz import CorefError, CorefWarning, Corpus, Document
from corefviz.cli.main import main
from corefviz.experiments.splits import by_table
from tests.app.export_client import ExportClient
from tests.experiments.comparing import noisy_corpus

NAMES = [f"GUM_{genre}_{n}" for genre in ("bio", "news") for n in "abc"]


def corpus(name, noise):
    documents = zip(noisy_corpus(name, noise, len(NAMES)), NAMES, strict=True)
    return Corpus(name, [replace(document, name=own) for document, own in documents])


KEY, GOOD, FAIR, WEAK = map(corpus, ("key", "good", "fair", "weak"), (0, 0.1, 0.2, 0.4))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for each in (KEY, GOOD, FAIR, WEAK):
        corefviz.write(each, f"{each.name}.conll")
    return ["key.conll", "good.conll", "weak.conll"]


def f1(key, system, metric="mela", **options):
    return corefviz.score(key, system, **options)["f1"].xs(metric, level="metric").item()


def only(whole, genre):
    return Corpus(whole.name, [document for document in whole if genre in document.name])


def test_the_standard_table_has_the_scorers_numbers():
    table = corefviz.results(KEY, [GOOD], singletons="drop").scores
    scores = corefviz.score(KEY, GOOD, singletons="drop").loc["good"]
    parts = scores.loc[["muc", "bcub", "ceafe"]].to_numpy().ravel()
    assert list(table.loc["good"]) == [*parts, scores.loc["mela", "f1"]]


@pytest.mark.parametrize("metric", ["mela", "muc", "lea", "blanc"])
def test_a_raw_p_is_the_same_in_any_company_and_a_corrected_one_is_not(metric):
    pair, trio = (
        corefviz.results(KEY, systems).gains("weak", metric).loc["good"]
        for systems in ([GOOD, WEAK], [GOOD, FAIR, WEAK])
    )
    assert pair["gain"] == pytest.approx(f1(KEY, GOOD, metric) - f1(KEY, WEAK, metric))
    assert pair["low"] < pair["gain"] < pair["high"]
    # It wins on all six documents, so only no swap and all swaps are as extreme.
    assert pair["raw_p"] == pair["p"] == trio["raw_p"] == 2 / 2**6
    assert trio["p"] == 2 * trio["raw_p"]


def test_a_group_of_documents_scores_as_a_corpus_of_its_own(files):
    Path("g.csv").write_text(
        "\ufeffname;group\r\n" + "".join(f"{n}; {n[4:-2]}\r\n" for n in NAMES), "utf-8"
    )
    for genre in ("bio", "news"):
        Path("keys", genre).mkdir(parents=True)
        corefviz.write(only(KEY, genre), f"keys/{genre}/all.conll")
    section = corefviz.results("keys", [GOOD, WEAK])
    for by in ("genre", "folder", "g.csv"):
        table = section.breakdown(by, "ceafe", baseline="weak")
        for genre in ("bio", "news"):
            good, weak = (f1(only(KEY, genre), only(s, genre), "ceafe") for s in (GOOD, WEAK))
            assert list(table.loc[genre]) == pytest.approx([3, good, weak, good - weak])


def test_a_file_of_groups_has_its_faults_named(files):
    section, groups = corefviz.results(KEY, [GOOD]), Path("g.csv")
    groups.write_text("GUM_bio_a,x\nGUM_bio_a,y\n")
    with pytest.raises(CorefError, match=r"g\.csv, line 2: GUM_bio_a is in the group x"):
        section.breakdown(groups)
    groups.write_text("GUM_bio_a,x\nGUM_boi_b,x\n")
    with pytest.warns(CorefWarning) as caught:
        assert dict(section.breakdown(groups)["documents"]) == {"(not listed)": 5, "x": 1, "All": 6}
    assert "the key lacks GUM_boi_b" in str(caught[0].message)


def test_classes_of_mentions_by_hand():
    words = ["Then", "Mara", "saw", "a", "boat", ".", "She", "took", "it", "."]
    mara, boat, she, it = (1, 1), (3, 4), (6, 6), (8, 8)
    key, lump = (
        Corpus(name, [Document("d", words, entities, sentence_starts=(0, 6))])
        for name, entities in (("key", [[mara, she], [boat, it]]), ("s", [[mara, she, it], [boat]]))
    )
    section = corefviz.results(key, [lump])

    def harmonic(recall, precision):
        return pytest.approx(2 * recall * precision / (recall + precision))

    assert dict(section.breakdown("kind")["s"]) == {
        "pronoun": harmonic((1 + 1 / 2) / 2, (2 / 3 + 1 / 3) / 2),
        "name": harmonic(1, 2 / 3),
        "other": harmonic(1 / 2, 1),
        "All": f1(key, lump, "bcub"),
    }
    distances = section.breakdown("distance")["mentions"]
    assert (distances["no antecedent"], distances["1 sentence"]) == (2, 2)
    assert section.errors("kind").loc["s", "pronoun"].tolist() == [0, 0, 1, 1]
    [example, _] = section.examples("kind").itertuples()
    assert (example.words, example.before[-8:]) == ("it", "She took")


@pytest.mark.parametrize("by", ["genre", "size", "distance"])
def test_split_errors_add_up(by):
    section = corefviz.results(KEY, [GOOD, WEAK], singletons="drop")
    assert section.errors(by).groupby(level=0).sum().equals(section.errors())


def test_mentions_beyond_the_key_can_be_left_out():
    key = [[(0, 0), (2, 2)], [(4, 4)]]
    fuller, wrong = [[(0, 0), (2, 2), (3, 3)], [(4, 4)], [(5, 5), (6, 6)]], [[(0, 0), (4, 4)]]
    assert f1(key, [fuller]) < f1(key, [fuller], mentions="key") == 1
    assert f1(key, [wrong], mentions="key") == f1(key, [wrong])
    assert "mentions:key" in corefviz.score(key, [fuller], mentions="key").attrs["signature"]


def test_a_folder_gets_a_file_for_each_table_and_figure(files, capsys):
    assert main(["score", *files, "--baseline", "weak.conll", "-o", "out/"]) == 0
    assert "for the 1 system compared with" in " ".join(capsys.readouterr().out.split())
    for name in ("gains", "by-genre", "errors"):
        assert Path(f"out/{name}.pdf").read_bytes().startswith(b"%PDF")
    with Path("out/standard.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["mela"]) for row in rows] == [f1(KEY, GOOD), f1(KEY, WEAK)]
    assert rf"\textbf{{{100 * f1(KEY, GOOD):.2f}}}" in Path("out/standard.tex").read_text("utf-8")


def test_a_baseline_is_any_path_to_its_file_and_the_seed_is_signed(files, capsys):
    assert main(["score", *files, "--baseline", "./weak.conll", "--seed", "7"]) == 0
    assert capsys.readouterr().out.endswith("|seed:7\n")


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        ("-o all.tex", "pdfLaTeX lacks Б"),
        ("-o all/", "pdfLaTeX lacks Б"),
        ("--by kind --errors -o one.svg", "shows only “B³ by kind of mention”"),
    ],
)
def test_what_a_file_cannot_show_is_warned_of(files, flags, warning, capsys):
    Path("good.conll").rename("Б.conll")
    assert main(["score", "key.conll", "Б.conll", *flags.split()]) == 0
    assert warning in capsys.readouterr().err


def test_compare_writes_all_that_the_tab_shows_with_captions_that_stand_alone(files):
    assert main(["compare", *files, "--jobs", "1", "-o", "all.tex"]) == 0
    text = Path("all.tex").read_text("utf-8")
    assert all(f"tab:{name}}}" in text for name in ("sweep", "documents", "standard", "by-genre"))
    assert "Uryupina and Moschitti" in text
    assert "the paper" not in text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--baseline nobody", "there are good, weak"),
        ("--by folder", "must have subfolders"),
        ("--by colour", "none of genre"),
        ("-o figure.pdf", "needs --baseline"),
        ("-o table.docx", "must end in"),
        ("-o key.conll", "key.conll"),
    ],
)
def test_refusals_name_their_cause(files, flags, cause, capsys):
    assert main(["score", *files, *flags.split()]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("systems", [["good.conll"], ["good.conll", "weak.conll"], [GOOD]])
def test_the_command_of_an_export_writes_what_the_tab_does(files, systems):
    client = ExportClient(systems, key="key.conll", singletons="drop")
    assert client.compared()["isLone"] == (len(systems) == 1)
    view = {"splitting": {"by": "size", "groups": None}, "baseline": "good", "metric": "muc"}
    offers = client.open("Compare", Compare=view)
    assert ("gains" in offers) == ("methods" in offers) == (len(systems) > 1)
    Path("corefviz-state.json").write_bytes(client.make("state", "json")["content"])
    for name in offers.keys() & {"gains", "breakdown", "errors-by-class"}:
        made = client.make(name, "md")
        assert main(shlex.split(made["command"])[1:]) == 0
        assert Path(f"{name}.md").read_bytes() == made["content"]
        assert b"singletons dropped" in made["content"]


def test_the_lesson_on_scores_is_drawn_for_print():
    client = ExportClient()
    client.open("Teach")
    first = client.make("metrics", "svg")["content"]
    client.open("Teach", Teach={"example": 1})
    assert first != client.make("metrics", "svg")["content"]


def test_a_thing_has_one_name_in_every_table_and_a_system_keeps_its_own():
    systems = [replace(GOOD, name="My System"), replace(WEAK, name="gain")]
    section, compared = corefviz.results(KEY, systems), corefviz.compare(KEY, systems, jobs=1)
    methods = compared.methods.loc["system"]
    for table in (section.scores, section.gains()):
        shared = table.columns.intersection(methods.columns)
        assert len(shared) >= 4
        assert table[shared].rename_axis("name").equals(methods[shared])
    assert list(section.errors()) == list(compared.errors)
    by_size = section.breakdown("size", baseline="gain")
    assert list(by_size) == ["mentions", "My System", "gain_", "gain"]


def test_an_unclosed_quote_in_a_long_table_of_groups_is_refused():
    with pytest.raises(corefviz.CorefError, match=r"groups\.csv, line \d+: field larger"):
        by_table([], 'a,"news\n' + "b,fiction\n" * 20_000, "groups.csv")
