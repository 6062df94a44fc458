"""Zeros, gaps, heads and other scripts, as the views get them and as print draws them."""

import csv
import re
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz import CorefWarning, Document
from corefviz.figures.drawing.direction import in_drawing_order
from corefviz.figures.shown_text import show_text
from corefviz.model import Heads
from corefviz.web.stepper.messages import trace_message
from tests.app.data_client import DataClient
from tests.data import SAMPLES
from tests.ensemble.methods import demo_replays
from tests.figures import languages
from tests.figures.printed import faults, words_of
from tests.formats.corefud import corefud_texts

GARDEN = corefviz.read(SAMPLES / "zahrada.conllu").documents[0]


def marked(shown, mention):
    before, head, after = shown.parts(mention)
    return f"{before}*{head}*{after}" if head else before


def test_each_empty_node_stands_in_its_sentence():
    shown = show_text(GARDEN, GARDEN.mentions)
    lines = [" ".join(map(shown.word, sentence)) for sentence in shown.document.sentences[1:]]
    assert lines == [
        "∅ Hned ho ukázala bratrovi .",
        "Takovou zahradu prý neviděl ∅ , která by tak voněla .",
    ]
    assert [marked(shown, mention) for mention in GARDEN.entities[2]] == [
        "zahradou",
        "Takovou *zahradu* … která by tak voněla",
    ]
    assert (shown.tokens_of([6]), shown.tokens_of([7, 15])) == ([6], [7, 8, 16, 17])


def test_a_plain_text_is_not_copied_and_has_no_guessed_heads():
    replay = demo_replays(match="head")[0]
    assert (replay.shown.document is replay.text, replay.shown.shapes) == (True, {})
    assert show_text(replay.text, replay.trace.mentions, Heads(replay.text)).shapes == {}


def test_a_tree_gives_heads_only_for_matching_by_head():
    bare = Document("bare", GARDEN.words, [[(2, 5)]], GARDEN.sentence_starts)
    by_tree = show_text(bare, bare.mentions, Heads(bare, GARDEN))
    assert marked(by_tree, (2, 5)) == "starý *dům* se zahradou"
    assert marked(show_text(bare, bare.mentions), (2, 5)) == "starý dům se zahradou"


def test_a_zero_of_the_key_alone_has_its_own_empty_node(tmp_path):
    files = languages.write_files(languages.CZECH, tmp_path)
    key = files["key"].read_text("utf-8")
    # The subject of "přijel" moves to a later place, and another zero takes the systems' place.
    moved = key.replace("\t3:nsubj", "\t2:obj").replace("\t6:nsubj", "\t3:nsubj")
    files["key"].write_text(moved, "utf-8")
    shown = (replay := languages.replay_of_files(files)).shown
    assert " ".join(shown.document.words).endswith("přijel ∅ ∅ znovu a přivezl jí žlutou růži .")
    tokens = [shown.shape(m).extent[0] for m in (*replay.trace.mentions, *replay.missed)]
    assert sorted(token for token in tokens if token in shown.empties) == list(shown.empties)


@pytest.mark.filterwarnings("ignore")
@given(
    st.lists(corefud_texts(), min_size=3, max_size=3, unique=True),
    st.sampled_from(["exact", "head"]),
)
def test_every_mention_shows_its_own_words(tmp_path_factory, texts, match):
    folder = tmp_path_factory.mktemp("random")
    key, *systems = paths = [folder / f"{name}.conllu" for name in "kab"]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    replay = languages.replay_of_files({"key": key, "systems": systems}, match=match)
    shown = replay.shown
    owners = [(m, m, replay.text) for m in replay.trace.mentions]
    for name, own, text in [*owners, *((*pair, replay.key_text) for pair in replay.missed.items())]:
        ours, theirs = shown.phrase(name).split(), text.text(own).split()
        assert [w for w in ours if w != "∅"] == [w for w in theirs if w != "∅"]
        assert (ours[0], ours[-1]) == (theirs[0], theirs[-1])
        pieces, head = shown.shape(name)
        assert head is None or any(first <= head <= last for first, last in pieces)
    message = trace_message(replay.text, replay.trace, replay.key, replay.key_text)
    names = {message.shapes.names.get(k, span) for k, span in enumerate(message.mentions)}
    assert len(names) == len(message.mentions)


@pytest.mark.parametrize("match", ["exact", "head"])
def test_each_error_points_at_its_mention_in_the_merge_tab(tmp_path, match):
    files = languages.write_files(languages.CZECH, tmp_path)
    client = DataClient(files["systems"], key=files["key"])
    trace = client.choose(settings={"method": "paper", "match": match})["trace"]
    study, shapes, quotes = client.compared()["identity"], trace["shapes"], {}
    for kind in ("missed", "spurious", "split"):
        page = client.ask(
            "Compare",
            "examples",
            study=study,
            entry="eager",
            kind=kind,
            page=0,
            splitting={},
            group="",
        )
        for example in page["examples"]:
            for part, (*span, name) in zip(example["parts"], example["spans"], strict=True):
                words = (" ".join(part["words"][a : b + 1]) for a, b in part["pieces"])
                quotes.setdefault(kind, []).append(" … ".join(words))
                tokens = [t for t in range(len(trace["words"])) if t not in shapes["empties"]]
                is_plain = [tokens[word] for word in span] in trace["mentions"]
                assert name in shapes["names"].values() if name else is_plain
    client.widget.close()
    with_gap = ["Takovou zahradu … která by tak voněla"] * (match == "exact")
    assert quotes["missed"] == ["∅", *with_gap, "∅"]
    assert (quotes["spurious"][0], len(quotes["spurious"])) == ("Hned", 1 + len(with_gap))


@pytest.mark.parametrize(
    ("text", "head", "other"),
    [("CZECH", "dům", "starý"), ("HEBREW", "בית", "ישן"), ("ARABIC", "بيتا", "قديما")],
)
def test_figures_are_clean_and_explain_their_signs(tmp_path, text, head, other):
    files = languages.write_files(getattr(languages, text), tmp_path)
    for view in ("strip", "entities"):
        figure = corefviz.figure(view, all_entities=view == "strip", **files)
        assert (faults(figure), figure.notes) == ([], ())
        assert "∅ is a zero" in words_of(figure)
        bold = {each.get_text() for each in figure.texts if each.get_fontweight() == "bold"}
        assert (head in bold, other in bold) == (True, False)


def test_tables_have_zeros_gaps_and_heads(tmp_path):
    files = languages.write_files(languages.CZECH, tmp_path)
    with warnings.catch_warnings():
        warnings.simplefilter("error", CorefWarning)
        for kind in ("csv", "tex"):
            corefviz.save(tmp_path / f"entities.{kind}", view="entities", **files)
    rows = csv.DictReader((tmp_path / "entities.csv").read_text("utf-8").splitlines())
    assert {(row["word"], row["mention"], row["head"]) for row in rows} > {
        ("8", "∅", "∅"),
        ("8", "Hned", "Hned"),
        ("15", "Takovou zahradu … která by tak voněla", "zahradu"),
    }
    assert r"8 & $\emptyset$ &" in (tmp_path / "entities.tex").read_text("utf-8")


def test_latex_warns_of_letters_that_pdflatex_lacks(tmp_path):
    files = languages.write_files(languages.CHINESE, tmp_path)
    with pytest.warns(CorefWarning, match="pdfLaTeX lacks 小 梅"):
        corefviz.save(tmp_path / "entities.tex", view="entities", method="paper", **files)


def test_a_latin_name_keeps_its_order_and_its_sentence_in_hebrew(tmp_path):
    files = languages.write_files(languages.HEBREW, tmp_path)
    figure = corefviz.figure("text", words="14-23", width="page", **files)
    line = [text for text in figure.texts if text.get_size() == 8.5]
    from_the_right = [text.get_text() for text in sorted(line, key=lambda t: -t.get_position()[0])]
    assert from_the_right[2:] == [
        *("עובד", "Times", "York", "New", "\u200f)", "\u200f."),
        *("Google", "צילמה"),
    ]


def test_an_arabic_clitic_is_joined_unless_its_host_cannot_join():
    def drawn(*words):
        return [placed.text for placed in in_drawing_order(words, [0, 0], True)]

    book, shop, their = "كتاب", "متجر", "هم"
    assert drawn(book, their) == [f"{book}\u200d", f"\u200f\u200d{their}"]
    assert drawn(shop, their) == [shop, their]


@pytest.mark.parametrize(
    ("line", "from_the_right"),
    [
        ("יש 3 New York .", "יש 3 York New ."),
        ("Windows 11 חדש", "11 Windows חדש"),
        ("בשעה 12|:|30 בדיוק", "בשעה 30|:|12 בדיוק"),
        ("Java ( שפה ) של Sun", "Java ( שפה ) של Sun"),
    ],
)
def test_numbers_and_latin_words_take_their_places_in_a_hebrew_line(line, from_the_right):
    gaps, words = zip(*re.findall(r"([ |]?)([^ |]+)", line), strict=True)
    order = in_drawing_order(words, [gap == " " for gap in gaps], True)
    drawn = "".join("| "[placed.space] + words[placed.number] for placed in order)
    assert drawn[1:] == from_the_right
