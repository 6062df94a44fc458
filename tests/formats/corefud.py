"""Random CorefUD files as udapi writes them, and the scorer's rules stated on what udapi reads."""

import numpy as np
import udapi
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

SENTENCES, WORDS = 2, 5


@st.composite
def corefud_texts(draw):
    """All have the same words and trees, but empty nodes and mentions of their own."""
    document = udapi.Document()
    entities = [[] for _ in range(3)]
    for _ in range(SENTENCES):
        root = document.create_bundle().create_tree()
        words = [root.create_child(form=f"w{n}", upos="X", deprel="dep") for n in range(WORDS)]
        words[0].deprel = "root"
        for number, word in enumerate(words[1:]):
            word.parent = words[number // 2]
        for word in words:
            word.deps = [{"parent": word.parent, "deprel": word.deprel}]
        places = st.tuples(st.sampled_from(words), st.sampled_from(words[:2]), st.booleans())
        for after, parent, is_subject in draw(st.lists(places, max_size=3)):
            empty = after.create_empty_child(deprel="dep", form="_", upos="PRON")
            empty.deps = [{"parent": parent, "deprel": "nsubj" if is_subject else "obj"}]
        root.text, nodes = root.compute_text(), root.descendants_and_empty
        ranges = st.tuples(st.integers(0, len(nodes) - 1), st.integers(1, 4), st.integers(0, 7))
        seen = set()
        for start, length, gap in draw(st.lists(ranges, max_size=7)):
            own = [n for at, n in enumerate(nodes[start : start + length]) if at != gap or not at]
            entity = draw(st.sampled_from(entities))
            if tuple(own) not in seen and not any(_overlap(own, other) for other, _ in entity):
                seen.add(tuple(own))
                entity.append((own, draw(st.sampled_from(own))))
    for mentions in filter(None, entities):
        entity = document.create_coref_entity(etype="object")
        for nodes, head in mentions:
            entity.create_mention(head=head, words=nodes)
    next(document.trees).newdoc = "story"
    return document.to_conllu_string()


def _overlap(one, other):
    return (
        one[0].root is other[0].root and one[0].ord <= other[-1].ord and other[0].ord <= one[-1].ord
    )


def entities_in(text):
    """Each mention is its nodes, its head and its head's dependencies, if it is a zero."""
    document = udapi.Document()
    document.from_conllu_string(text)

    def place(node):
        return node.root.bundle.number, node.ord

    def told(mention):
        head = mention.head
        parents = frozenset((d["parent"].ord, d["deprel"]) for d in head.deps)
        return tuple(map(place, mention.words)), place(head), parents if head.is_empty() else None

    return {frozenset(map(told, e.mentions)): e.etype for e in document.coref_entities}


def naive_partitions(key, response, match, zeros, singletons):
    """With a number for each mention, which is the same for two that are matched."""
    sides = [
        [e for e in entities_in(t) if singletons == "keep" or len(e) > 1] for t in (key, response)
    ]
    ours, theirs = (
        sorted((m for e in side for m in e), key=lambda m: (m[0][0], m[0][-1], len(m[0])))
        for side in sides
    )
    numbers = {m: n for n, m in enumerate(ours)}, {m: -1 - n for n, m in enumerate(theirs)}

    def run(weigh, takes_part=lambda _: True):
        rows, columns = (list(filter(takes_part, side)) for side in (ours, theirs))
        weights = np.array([[weigh(a, b) for b in columns] for a in rows], float)
        weights = weights.reshape(len(rows), len(columns))
        for row, column in zip(*linear_sum_assignment(-weights), strict=True):
            if weights[row, column] > 0:
                numbers[1][columns[column]] = numbers[0][rows[row]]
                ours.remove(rows[row])
                theirs.remove(columns[column])

    def by_dependencies(a, b):
        parents = ({parent for parent, _ in m[2]} for m in (a, b))
        return (a[1][0] == b[1][0]) * (10 * _f1(a[2], b[2]) + _f1(*parents))

    def by_overlap(a, b):
        fits = a[1] == b[1] if match == "head" else a[1] in b[0] and set(b[0]) <= set(a[0])
        return fits * len(set(a[0]) & set(b[0])) / len(a[0])

    if zeros == "dependent":
        run(by_dependencies, lambda mention: mention[2] is not None)
    run(lambda a, b: a[0] == b[0] and (match != "head" or a[1] == b[1]))
    if match != "exact":
        run(by_overlap)
    return [
        tuple(tuple((own[m], own[m]) for m in entity) for entity in side)
        for side, own in zip(sides, numbers, strict=True)
    ]


def _f1(one, other):
    return 2 * len(one & other) / (len(one) + len(other))
