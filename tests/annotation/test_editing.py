"""Edits hold at once, after relearning, after later answers, and in the next sitting."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.annotation.answers import Author
from corefviz.annotation.review.simulation import answer_from
from corefviz.model import Corpus, Document, entity_numbers, make_partition

TEXT = "Ann met Tom . She saw him . Lizzy thanked Tom and her aunt . She left ."
WORDS = TEXT.split()
ANN, TOM, SHE, HIM, LIZZY, TOM_2, HER, AUNT, SHE_2 = (
    *((n, n) for n in (0, 2, 4, 6, 8, 10, 12)),
    (12, 13),
    (15, 15),
)
SPANS = [ANN, TOM, SHE, HIM, LIZZY, TOM_2, HER, AUNT, SHE_2, (13, 13), (1, 1)]
ONE = Corpus("one", [Document("d", WORDS, [[ANN, SHE], [TOM, HIM, TOM_2], [LIZZY, HER, SHE_2]])])
_stores = count()


@pytest.fixture(scope="module")
def new_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stores")
    return lambda: folder / f"{next(_stores)}.sqlite"


def random_partition(random):
    numbers = {span: random.randrange(3) for span in SPANS if random.random() < 0.8}
    return make_partition([s for s in numbers if numbers[s] == n] for n in range(3))


def random_systems(random, how_many):
    texts = (Document("d", WORDS, random_partition(random)) for _ in range(how_many))
    return [Corpus(f"s{k}", [text]) for k, text in enumerate(texts)]


def random_edit(random, entities):
    """A call, the entities that it should give, and the spans that it must keep so."""
    home = entity_numbers(entities)
    free = [span for span in SPANS if span not in home]
    if len(home) < 3:
        return ("add", free[0]), home | {free[0]: -1}, [free[0]]
    one, other, third = random.sample(sorted(home), 3)
    own, theirs = entities[home[one]], entities[home[other]]
    choices = [
        (("remove", one), {s: n for s, n in home.items() if s != one}, [one]),
        (("rename", one, random.choice("ABC")), home, [one]),
    ]
    if own != theirs:
        joined = home | dict.fromkeys(own, home[other])
        choices += [(("join", one, other), joined, [*own, *theirs])] * 2
        choices += [(("move", one, other), home | {one: home[other]}, [one, other])] * 2
        if home[third] != home[other]:
            moved = home | dict.fromkeys([one, third], home[other])
            choices.append((("move", [one, third], other), moved, [one, third, other]))
    if len(own) > 1:
        part = random.sample(own, random.randrange(1, len(own)))
        choices += [(("split", part), home | dict.fromkeys(part, -1), own)] * 2
    for new in free[:1]:
        replaced = {new if span == one else span: n for span, n in home.items()}
        choices += [
            (("add", new), home | {new: -1}, [new]),
            (("add", new, one), home | {new: home[one]}, [new, one]),
            (("set_boundary", one, new), replaced, [one, new]),
        ]
    return random.choice(choices)


def among(home, spans):
    kept = [span for span in spans if span in home]
    return make_partition({s for s in kept if home[s] == n} for n in {home[s] for s in kept})


def entities_of(work):
    return work.result["d"].entities


@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
@given(st.integers(0, 10**9), st.integers(1, 3))
def test_any_edit_holds_whatever_was_said_before(new_store, seed, how_many):
    random, store = Random(seed), new_store()
    systems = random_systems(random, how_many)
    work = corefviz.editing(systems, store)
    states, is_asking = [entities_of(work)], random.random() < 0.5
    for _ in range(7):
        before = len(work._session.log.entries)
        if is_asking and random.random() < 0.4 and work.question():
            said = answer_from(entity_numbers(random_partition(random)), work._session.question)
            reply = "not a mention" if said.non_mention else list(said.confirmed)
            work.review(lambda _, reply=reply: reply, 1)
        else:
            (name, *details), home, concerned = random_edit(random, states[-1])
            getattr(work, name)("d", *details)
            assert work._editor.current("d").entities == among(home, home)
            relearned = entity_numbers(entities_of(work))
            assert among(relearned, concerned) == among(home, concerned)
            if how_many == 1 and not is_asking:
                assert entities_of(work) == among(home, home)
            if name == "rename":
                text = work.result["d"]
                assert text.given_name(text.entities[relearned[details[0]]]) == details[1]
        if len(work._session.log.entries) > before:
            states.append(entities_of(work))
    assert corefviz.reviewed(systems, store)["d"] == work.result["d"]
    later = corefviz.editing(systems, store)
    for state in reversed(states[:-1]):
        later.undo()
        assert entities_of(later) == state
    for state in states[1:]:
        later.redo()
        assert entities_of(later) == state


def test_a_lone_system_stays_as_it_is_until_it_is_edited(tmp_path):
    for system in corefviz.demo().systems:
        with corefviz.editing(system, tmp_path / f"{system.name}.sqlite") as work:
            assert [text.entities for text in work.result] == [text.entities for text in system]


@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
def test_what_was_joined_or_split_stays_when_answers_change_the_weights(tmp_path):
    demo = corefviz.demo()
    work = corefviz.editing(demo.systems, tmp_path / "store.sqlite")
    text = work.result.documents[0]
    first, second, third = sorted(text.entities, key=len)[:-4:-1]
    work.join(text.label, second[0], third[0])
    work.split(text.label, first[::2])
    keys = {own.label: entity_numbers(own.entities) for own in demo.key}
    asked = []

    def by_the_key(question):
        key = keys[question.document]
        if question.document == text.label:
            asked.extend([question.mention, *question.candidates])
        if question.mention not in key:
            return "not a mention"
        return [span for span in question.candidates if key.get(span) == key[question.mention]]

    weights = work._session.questioner.corpus.trust
    assert work.review(by_the_key, 15) == 15
    home = entity_numbers(work.result[text.label].entities)
    assert work._session.questioner.corpus.trust != weights
    made = make_partition({*own} - {*asked} for own in (first[::2], first[1::2], second + third))
    assert len(made) == 3
    assert among(home, sum(made, ())) == made


def test_the_model_learns_from_an_edit(tmp_path):
    pairs = [[(n, n), (n + 1, n + 1)] for n in range(0, 40, 2)]
    apart = [[span] for pair in pairs for span in pair]
    work = corefviz.editing([{"d": pairs}, {"d": apart}], tmp_path / "store.sqlite")
    is_linked = len(entities_of(work)) == len(pairs)
    for one, other in pairs[:6]:
        if len(entities_of(work)) == (len(pairs) if is_linked else len(apart)) or one == (0, 0):
            work.split("d", one) if is_linked else work.join("d", one, other)
    assert len(entities_of(work)) == (len(apart) if is_linked else len(pairs))


def test_edits_that_all_mend_errors_do_not_teach_that_everything_is_one(tmp_path):
    demo = corefviz.demo()
    work = corefviz.editing(demo.systems, tmp_path / "store.sqlite")
    before, wrong = work.result, []
    for text in list(before)[:4]:
        key = entity_numbers(demo.key[text.label].entities)
        wrong += [(text.label, span) for span in text.mentions if span not in key]
    for label, span in wrong:
        work.remove(label, span)
    assert len(wrong) > 20
    for text in list(before)[4:]:
        assert len(work.result[text.label].mentions) > 0.95 * len(text.mentions)


def test_an_edit_says_what_it_replaces(tmp_path):
    work = corefviz.editing(ONE, tmp_path / "store.sqlite")
    work.join("d", ANN, LIZZY)
    with pytest.warns(
        corefviz.CorefWarning, match="`split` of 'Lizzy'.* replaces .*`join` of 'Ann'"
    ):
        work.split("d", ANN, name="Lizzy")
    work.remove("d", HIM)
    with pytest.warns(corefviz.CorefWarning, match="replaces the edit `remove` of 'him'"):
        work.move("d", HIM, TOM)
    assert entities_of(work) == ((ANN, SHE, HER, SHE_2), (TOM, HIM, TOM_2), (LIZZY,))


def test_a_name_stays_with_its_entity_and_a_comment_with_its_mention(tmp_path):
    work = corefviz.editing(ONE, tmp_path / "store.sqlite")
    work.rename("d", HER, " =Elizabeth\tBennet ")
    work.comment("d", SHE_2, "Or the aunt?")
    work.move("d", HER, ANN)
    work.set_boundary("d", SHE_2, (15, 16))
    text = work.result["d"]
    assert list(map(text.given_name, text.entities)) == [None, None, "=Elizabeth Bennet"]
    assert text.mention_layers.comments == {(15, 16): "Or the aunt?"}


def test_entities_with_two_names_are_never_joined_by_the_model(tmp_path):
    pairs = [[(n, n), (n + 1, n + 1)] for n in range(0, 40, 2)]
    apart = [[span] for pair in pairs for span in pair]
    work = corefviz.editing([{"d": pairs}, {"d": apart}, {"d": apart[1:]}], tmp_path / "s.sqlite")
    work.rename("d", (38, 38), "Ann")
    work.rename("d", (39, 39), "Tom")
    for pair in pairs[:15]:
        work.join("d", *pair)
    assert entities_of(work)[-3:] == (tuple(pairs[-2]), ((38, 38),), ((39, 39),))


@pytest.mark.parametrize(
    ("call", "details", "message"),
    [
        ("add", ("d", (17, 18)), "outside the text; its tokens count from 0 to 17"),
        ("add", ("d", (-1, 0)), "outside the text"),
        ("add", ("d", (3, 2)), "ends before it starts"),
        ("add", ("d", "Ann"), "a span is its first and last token"),
        ("add", ("e", ANN), "no document named 'e'"),
        ("join", ("d", ANN, (1, 1)), "'met', is not a mention; add it first"),
        ("rename", ("d", ANN, " \n"), "a name cannot be empty"),
        ("rename", ("d", ANN, None), "a name must be text"),
        ("rename", ("d", ANN, "a" * 201), "up to 200 characters"),
        ("comment", ("d", ANN, "\0"), "control characters"),
        ("split", ("d", [ANN, SHE]), "none would be left"),
        ("split", ("d", ANN, "Jane"), "no mention named 'Jane'"),
        ("move", ("d", [], ANN), "at least one mention"),
        ("set_boundary", ("d", ANN, TOM), "a mention of another entity"),
        ("undo", (), "nothing to undo"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(call, details, message, tmp_path):
    work = corefviz.editing(ONE, store := tmp_path / "store.sqlite")
    before = store.read_bytes()
    with pytest.raises(corefviz.CorefError, match=message):
        getattr(work, call)(*details)
    assert store.read_bytes() == before
    assert entities_of(work) == ONE["d"].entities


def rows_of(store, columns):
    with closing(sqlite3.connect(store)) as database:
        return database.execute(f"SELECT {columns} FROM entries").fetchall()


def test_a_functions_answers_are_its_own_and_it_cannot_undo_a_persons(tmp_path):
    other = Corpus("other", [ONE["d"].with_entities([[ANN, LIZZY], [TOM], [AUNT]])])
    work = corefviz.editing([ONE, other], store := tmp_path / "store.sqlite")
    work._session.author = Author("Ann")
    work.rename("d", TOM, "Thomas")

    def my_model(question):
        assert f"[[{question.text.text(question.mention)}]]" in str(question)
        return []

    work = corefviz.editing([ONE, other], store)
    work.review(my_model, 1)
    work.undo()
    with pytest.raises(corefviz.CorefError, match="nothing to undo"):
        work.undo()
    assert rows_of(store, "author, is_program") == [("Ann", 0), ("my_model", 1), ("python", 1)]


def test_an_edit_that_a_later_one_builds_on_cannot_be_retracted(tmp_path):
    work = corefviz.editing(ONE, tmp_path / "store.sqlite")
    work.join("d", ANN, LIZZY)
    work.join("d", ANN, TOM)
    with pytest.raises(corefviz.CorefError, match="a later edit builds on this one"):
        work._session.retract("", [1])
    assert len(entities_of(work)) == 1


def test_a_kill_loses_no_edit_that_has_returned(tmp_path):
    script = """if True:
        import corefviz, os, sys
        work = corefviz.editing({"d": [[(0, 0)], [(1, 1)]]}, sys.argv[1])
        work.join("d", (0, 0), (1, 1))
        os._exit(9)"""
    store = tmp_path / "store.sqlite"
    assert subprocess.run([sys.executable, "-c", script, store], check=False).returncode == 9
    assert corefviz.reviewed({"d": [[(0, 0)], [(1, 1)]]}, store)["d"].entities == (
        ((0, 0), (1, 1)),
    )
