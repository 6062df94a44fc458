"""A review's answers stay with their words, whatever the files' tokens and names."""

import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.annotation.answers import Answer, Question, StoreEntry
from corefviz.annotation.rows import ReviewRows, carried_over
from corefviz.api.reviewing import review_store
from corefviz.api.sources import load_ensemble
from corefviz.model import Corpus, Document
from corefviz.state.records import answer_record, read_answers
from corefviz.state.schema import StoredAnswer
from tests.data import SAMPLES

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")

WHOLE = Document(
    "one", ["“", "Zoë's", "dog", "”", "cannot", "bark", ";", "it", "sleeps"], [[(1, 2)], [(7, 7)]]
)
SPLIT = Document(
    "two",
    ["``", "Zoë", "'s", "dog", "''", "can", "not", "bark", ";", "it", "sleeps"],
    [[(1, 3)], [(9, 9)]],
)
OWNER = SPLIT.with_entities([[(1, 1)], [(1, 3)], [(9, 9)]])


def corpora(*texts):
    return [Corpus(f"system {k}", [text]) for k, text in enumerate(texts)]


def answer(store, systems, *phrases, key=None):
    """That the first phrase corefers with the others."""
    own = review_store(load_ensemble(systems, key), store)
    [text] = own.texts
    spans = [(a, b) for b in range(len(text.words)) for a in range(b + 1)]
    named = {text.text(span).replace(" ", ""): span for span in spans}
    mention, *others = map(named.get, phrases)
    said = Question(text.label, mention, tuple(others)).linking(others)
    own.append(own.open(), lambda _: StoreEntry("", said))


def linked(systems, store, key=None):
    [text] = corefviz.reviewed(systems, store, key=key, singletons="drop")
    return [[text.text(span).replace(" ", "") for span in entity] for entity in text.entities]


@pytest.mark.parametrize(
    ("texts", "key"), [((SPLIT, WHOLE), None), ((WHOLE, WHOLE), None), ((WHOLE, SPLIT), SPLIT)]
)
def test_answers_outlast_another_order_other_systems_and_a_key(texts, key, tmp_path):
    store, key = tmp_path / "store", key and Corpus("key", [key])
    answer(store, corpora(WHOLE, SPLIT), "it", "Zoë'sdog")
    assert linked(corpora(*texts), store, key) == [["Zoë'sdog", "it"]]
    answer(store, corpora(*texts), "sleeps", "bark", key=key)
    assert linked(corpora(WHOLE, SPLIT), store) == [["Zoë'sdog", "it"], ["bark", "sleeps"]]


def test_an_answer_about_part_of_a_word_needs_the_system_that_splits_it(tmp_path):
    answer(store := tmp_path / "store", corpora(OWNER, WHOLE), "it", "Zoë")
    assert linked(corpora(WHOLE, OWNER), store) == [["Zoë", "it"]]
    with pytest.raises(corefviz.CorefError, match='entry 1 is about a part of "Zoë\'s" in one'):
        linked(corpora(WHOLE, WHOLE), store)


@given(st.lists(st.sampled_from(["", "\n", "a", "bc", "_", "-LRB-"]), min_size=1), st.data())
def test_any_span_is_read_back_as_it_was(words, data):
    tokens = st.integers(0, len(words) - 1)
    span = tuple(sorted(data.draw(st.tuples(tokens, tokens))))
    entry = StoreEntry("", Answer(Question("text", span, ()), "not a mention", span))
    rows = ReviewRows(Corpus("", [Document("text", words)]))
    assert rows.entry(1, rows.row_of(entry)) == entry


def test_answers_are_not_carried_to_another_text():
    said = (Question("one", (7, 7), ((1, 2),)).linking([(1, 2)]),)
    other = Document("one", [*WHOLE.words[:-1], "wakes"])
    assert carried_over(said, *corpora(WHOLE, other)) == ()
    [moved] = carried_over(said, *corpora(WHOLE, SPLIT))
    assert moved == Question("two", (9, 9), ((1, 3),)).linking([(1, 3)])


def test_the_letters_of_version_2_do_not_change(tmp_path):
    words = ["«", "Zoë\u2019s", "ﬁ", "-LRB-", "½", ")", "—", "a\u00adb", "Λος", "&amp;", "it"]
    letters = "''zoe\u0308'sfi(1/2)--abλ\u03bf\u03c3&it"
    answer(store := tmp_path / "store", corpora(*[Document("one", words)] * 2), "it", "½")
    with closing(sqlite3.connect(store)) as database:
        [row] = database.execute("SELECT mention, chosen, fingerprint FROM entries, documents")
    assert row == ("[23, 25]", "[11, 14]", sha256(json.dumps([letters]).encode()).hexdigest())


def test_a_store_of_version_2_opens(tmp_path):
    store = shutil.copy(SAMPLES / "reviewed-2.sqlite", tmp_path)
    [text] = corefviz.read(SAMPLES / "labelled-1.txt")
    lump = text.with_entities([[(0, 0), (2, 2), (4, 4), (6, 6), (8, 8), (9, 9), (10, 10)]])
    [merged] = corefviz.reviewed(corpora(lump, lump), store)
    said = [[merged.text(mention) for mention in entity] for entity in merged.entities]
    assert said == [["Mara", "She", "her"], ["Tom", "him"], ["her pears"]]
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_store_of_version_2_takes_edits_and_then_is_the_sample_of_version_3(tmp_path):
    migrated = shutil.copy(SAMPLES / "reviewed-2.sqlite", tmp_path)
    [text] = corefviz.read(SAMPLES / "labelled-1.txt")
    lump = Document("orchard", text.words, [[(n, n) for n in (0, 2, 4, 6, 8, 9, 10)]])
    with corefviz.editing(systems := corpora(lump, lump), migrated) as work:
        earlier = work._session.log.entries
        work.add("orchard", (4, 4))
        work.set_boundary("orchard", (4, 4), (3, 4))
        work.join("orchard", (2, 2), (0, 0))
        work.split("orchard", [(2, 2), (8, 8)])
        work.move("orchard", (9, 9), (2, 2))
        work.rename("orchard", (2, 2), "Thomas")
        work.comment("orchard", (9, 9), "Hers?")
        work.remove("orchard", (9, 10))
    assert review_store(load_ensemble(systems), migrated).open().entries[: len(earlier)] == earlier
    for store in (migrated, shutil.copy(SAMPLES / "reviewed-3.sqlite", tmp_path)):
        [merged] = corefviz.reviewed(systems, store)
        said = [(merged.given_name(own), *map(merged.text, own)) for own in merged.entities]
        assert said == [(None, "Mara", "She"), ("Thomas", "Tom", "him", "her"), (None, "at noon")]
        assert merged.mention_layers.comments == {(9, 9): "Hers?"}
        with closing(sqlite3.connect(store)) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (3,)


def test_edits_keep_their_authors_in_a_saved_state_and_on_other_tokens(tmp_path):
    with corefviz.editing(corpora(WHOLE), tmp_path / "store.sqlite", author="rules") as work:
        work.join("one", (7, 7), (1, 2))
        work.rename("one", (7, 7), "Rex")
    said = tuple(work._session.log.distinct)
    text = msgspec.json.encode(list(map(answer_record, said)))
    read = read_answers(msgspec.json.decode(text, type=list[StoredAnswer]), work._alignment)
    assert read == said
    join, rename = carried_over(read, *corpora(WHOLE, SPLIT))
    assert (join.author, rename.edit.names) == (("rules", True, False), (((9, 9), "Rex"),))
    outside = msgspec.json.decode(text.replace(b'[[[7,7],"', b'[[[7,9],"'), type=list[StoredAnswer])
    with pytest.raises(corefviz.CorefError, match="an edit of one makes no sense"):
        read_answers(outside, work._alignment)
