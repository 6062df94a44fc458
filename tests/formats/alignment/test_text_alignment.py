"""Copies of a text with other tokens, other spellings, small changes or no names."""

import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.formats.alignment import align
from corefviz.formats.parsing.prose import CharMention, document_from_text
from corefviz.model import ROOT, Corpus, Document, Layers

STORY = (
    "[Mara Ellis:1] did not mend [[her:1] old boat:2] before the storm . [She:1] left [it:2] at "
    "[the pier:3] . [She:1] came back on Monday , when [the harbour master:4] had closed [it:3] . "
    "[He:4] told [her:1] that [the boat:2] would sink within a week ."
)
OTHER = "[A fox:1] crossed the frozen lake at dusk , and [its:1] tracks soon filled with snow ."


def tokens(marked, name="d"):
    """Words are apart, and a mention is `[words:entity]`."""
    words, opened, entities = [], [], {}
    for piece in marked.split(" "):
        opening, word, closing = re.fullmatch(r"(\[*)(.*?)((?::\d\])*)", piece, re.DOTALL).groups()
        opened += [len(words)] * len(opening)
        for entity in re.findall(r"\d", closing):
            entities.setdefault(entity, []).append((opened.pop(), len(words)))
        words.append(word)
    starts = [at for at, word in enumerate(words[:-1], 1) if word == "."]
    return Document(name, words, entities.values(), starts)


def aligned(key, *systems):
    def corpus(name, each):
        return Corpus(name, [tokens(each)] if isinstance(each, str) else each)

    return align([corpus("system", s) for s in systems], corpus("key", key) if key else None)


def kinds(alignment):
    return [note.kind for note in alignment.repairs]


def is_perfect(alignment):
    return all(document.systems[0] == document.key for document in alignment.documents)


@pytest.mark.parametrize(
    ("key", "system"),
    [
        ("[I:1] can not see [a well - known man:2]", "[I:1] cannot see [a well-known man:2]"),
        ("[I:1] cannot do n't [go:2]", "[I:1] can not don't [go:2]"),
        ("`` [He:1] -LRB- [1\\/2:2] -RRB- -- '' /.", "“ [He:1] ( [½:2] ) — ” ."),
        ('" [Bo:1] \'s [AT&amp;T:2] ... "', "« [Bo:1] ’s [AT & T:2] … »"),
        ("[Zoë:1] a [café:2]", unicodedata.normalize("NFD", "[Zoë:1] a [café:2]")),
        ("[Mara Ellis:1] saw [it:2]", "\n\n [Mara \r\n Ellis \n:1] \u00a0 saw [it:2]"),
        ("[Mara \n:1] saw [it:2]", "[Mara:1] saw [it:2]"),
        ("[北京 大学:1] 很 大 ， [它:1] 好", "[北 京大 学:1] 很大 , [它:1] 好"),  # noqa: RUF001
        ("in [New_York:1] 1 – [2:2]", "in [New York:1] 1 -- [2:2]"),
        ("[Mara:1] saw [it:2]", "[[WORD]:1] [WORD] [[WORD]:2]".replace("[WORD]", "_")),
    ],
)
def test_other_tokens_and_spellings_need_no_warning(key, system):
    alignment = aligned(key, system)
    assert is_perfect(alignment)
    assert alignment.notes == ()
    assert len(alignment.documents[0].text.words) == len(tokens(key).words)


@given(st.text("abé'\"-. 猫😀", min_size=2, max_size=40).filter(str.split), st.data())
def test_any_two_tokenisations_of_a_perfect_system_agree(text, data):
    text = f"Mara {text.strip()} x"
    inside = [at for at, character in enumerate(text) if character != " "]
    edges = st.tuples(st.sampled_from(inside), st.sampled_from(inside)).map(sorted).map(tuple)
    ranges = data.draw(st.lists(edges, min_size=1, max_size=5, unique=True))
    marked = [CharMention(str(n % 2), a, b + 1) for n, (a, b) in enumerate(ranges)]

    def copy():
        cuts = data.draw(st.sets(st.integers(0, len(text)))) | {0, 1, 4, len(text)}
        return [document_from_text("d", text, marked, tokens=pairwise(sorted(cuts)))]

    alignment = aligned(copy(), copy())
    assert is_perfect(alignment)
    assert alignment.notes == ()


def test_a_mention_that_ends_inside_a_token_stays_distinct():
    key = tokens("[Tom's:1] dog likes [him:1] .")
    layers = Layers(tags=tuple("ABCDE"), heads=(1, 2, ROOT, 2, 2))
    key = Document("d", key.words, key.entities, layers=layers)
    alignment = aligned([key], "[Tom:1] 's dog likes [him:1] .", "[Tom 's:1] dog likes [him:1] .")
    [document] = alignment.documents
    assert document.text.words[:3] == ("Tom", "'s", "dog")
    assert document.systems == ((((0, 0), (4, 4)),), document.key)
    assert document.text.layers == Layers(tags=tuple("AABCDE"), heads=(2, 0, 3, ROOT, 3, 3))
    assert kinds(alignment) == ["split token"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("did not", "didn't", "has \"didn't\" for 'did not' in sentence 1 of key"),
        ("old boat", "boat", "lacks 'old' in sentence 1"),
        ("on Monday", "again on Monday", "adds 'again' in sentence 3"),
        ("[Mara", "Mara and her boat , annotated : [Mara", "adds 'Mara and her boat , annot"),
        ("told [her:1] that", "said to [her:1]", "has 'said to' for 'told'"),
        ("Ellis:1]", "Elis:1]", "'Mara Elis' at token 0, which is taken for 'Mara Ellis'"),
        ("when [the harbour", "[teh harbor", "is taken for 'the harbour master'"),
        ("when [the harbour master:4] had closed", "A [B C D:4] E F", "'B C D' at token 26"),
        ("[He:4]", "[he:4]", "has 'he' for 'He' in sentence 4"),
    ],
)
def test_a_change_is_reported_and_costs_no_mention(old, new, said):
    alignment = aligned(STORY, STORY.replace(old, new))
    assert is_perfect(alignment)
    assert said in "\n".join(alignment.notes)


def test_a_dropped_sentence_takes_its_own_mentions_with_it():
    [document] = aligned(
        STORY, STORY.replace("[She:1] left [it:2] at [the pier:3] . ", "")
    ).documents
    lost = {span for entity in document.key for span in entity} - set(document.copies[0].mentions)
    assert sorted(lost) == [(12, 12), (14, 14), (16, 17)]


def test_an_answer_that_stops_early_keeps_what_it_has():
    answer = (
        "Sure ! [Mara Ellis:1] didn't mend [[her:1] old boat:2] before a storm . Is [it:2] ok ?"
    )
    alignment = aligned(STORY, answer.replace("[it:2]", "[this:2]"))
    assert alignment.documents[0].systems[0] == (((0, 1), (5, 5)), ((5, 7),))
    assert {"stops early", "lost mention"} <= set(kinds(alignment))


@given(st.sets(st.integers(0, 60), max_size=6), st.integers(1, 3))
def test_dropping_words_outside_mentions_costs_none(dropped, repeats):
    key = tokens(" ".join([STORY] * repeats))
    marked = {token for first, last in key.mentions for token in range(first, last + 1)}
    kept = [at for at in range(len(key.words)) if at in marked or at not in dropped]
    entities = [[(kept.index(a), kept.index(b)) for a, b in entity] for entity in key.entities]
    assert is_perfect(aligned([key], [Document("d", [key.words[at] for at in kept], entities)]))


def test_another_text_is_refused_even_with_as_many_tokens():
    same_count = " ".join(tokens(STORY).words[: len(tokens(OTHER).words)])
    for key in (STORY, same_count):
        with pytest.raises(corefviz.CorefError, match="d is another text: it begins 'A fox"):
            aligned(key, OTHER)


def test_without_a_key_the_whole_text_that_most_share_is_kept():
    short = STORY[: STORY.index(" [She")]
    alignment = aligned(None, short, STORY.replace("old b", "b"), STORY, STORY)
    assert alignment.documents[0].text.words == tokens(STORY).words


def test_a_copy_without_words_takes_the_tokens_of_one_as_long():
    joined = tokens(STORY.replace("did not", "didnot"))
    masked = Document("d", ["[WORD]"] * len(joined.words), joined.entities)
    [document] = aligned(STORY, [masked], [joined]).documents
    assert document.systems == (document.key, document.key)


def test_the_original_text_passes_to_the_keys_tokens():
    typed = document_from_text("untitled", "I cannot  see\n“it”.", [CharMention("1", 15, 17)])
    text = aligned("I can not see `` [it:1] '' .", [typed]).documents[0].text
    written = [text.raw.text[start:end] for start, end in text.raw.offsets]
    assert (text.name, written) == ("d", ["I", "can", "not", "see", "“", "it", "”", "."])


@pytest.mark.parametrize(
    ("names", "warnings"), [(["untitled", "untitled-2"], []), (["0", "1"], ["matched by text"] * 2)]
)
def test_documents_match_by_their_text(names, warnings):
    key = [tokens(STORY, "boat"), tokens(OTHER, "fox")]
    system = [tokens(OTHER, names[0]), tokens(STORY.replace("old b", "oldb"), names[1])]
    alignment = aligned(key, system)
    assert is_perfect(alignment)
    assert kinds(alignment) == warnings


def test_a_nameless_text_matches_though_a_word_was_lost():
    key = [tokens(STORY, "boat"), tokens(OTHER, "fox")]
    system = [tokens(OTHER, "untitled"), tokens(STORY.replace("old b", "b"), "untitled-2")]
    assert is_perfect(aligned(key, system))


HE = "[The doctor:1] thanked [the nurse:2] because [he:1] had helped ."
SHE = "[The doctor:1] thanked [the nurse:2] because [she:2] had been helped ."


@pytest.mark.parametrize(
    "names",
    [("item1", "item2"), ("pro/1", "anti/1"), ("nurse.he", "nurse.she"), ("a.he_0", "a.she_0")],
)
@pytest.mark.filterwarnings("ignore:.*(missing|more like)")
def test_documents_with_other_names_and_other_words_stay_apart(names):
    he, she = [tokens(HE, names[0])], [tokens(SHE, names[1])]
    merged = corefviz.merge([Corpus(str(n), own) for n, own in enumerate([he, he, she, she])])
    assert list(merged) == [*he, *she]
    with pytest.raises(corefviz.CorefError, match="give them the same name"):
        aligned(he, she)


@pytest.mark.parametrize(("other", "filler"), [(SHE, 200), (HE.replace("helped", "paid"), 0)])
def test_a_minimal_pair_without_names_stays_apart(other, filler):
    rest = " ".join(f" w{number}" for number in range(filler))
    he, she = (tokens(text + rest, "untitled-2") for text in (HE, other))
    shared = tokens(OTHER, "untitled")
    found = aligned(None, [shared, he], [shared, she]).documents
    assert [d.present for d in found] == [(True, True), (True, False), (False, True)]


@pytest.mark.filterwarnings("ignore:.*(missing|more like)")
def test_sixty_near_duplicates_among_annotators_all_come_out():
    items = [tokens(HE.replace("helped", f"helped {n} times"), f"item{n}") for n in range(60)]
    shares = [Corpus(f"{n}{twin}", items[n::6]) for n in range(6) for twin in "ab"]
    assert {d.label: d for d in corefviz.merge(shares)} == {d.label: d for d in items}


def test_unnamed_documents_that_differ_do_not_match_by_their_number():
    third = "[Nobody:1] knew where [the old clock:2] had gone ."
    a = [tokens(OTHER, "untitled"), tokens(STORY, "untitled-2")]
    b = [tokens(third, "untitled"), tokens(STORY, "untitled-2")]
    merged = aligned(None, a, b).documents
    assert [d.present for d in merged] == [(True, False), (True, True), (False, True)]
    assert len({d.text.label for d in merged}) == 3


def test_where_names_match_they_decide():
    key = [tokens(STORY, "a"), tokens(OTHER, "b")]
    alignment = aligned(key, [tokens(STORY, "a"), tokens(OTHER, "c")])
    assert sorted(kinds(alignment)) == ["missing from a system", "missing from the key"]
