"""A text and its entities, written as each tool writes them. Each gives its files' contents."""

import json
from itertools import accumulate, pairwise
from typing import NamedTuple

from corefviz.formats.parsing.prose import raw_text_of


class Typed(NamedTuple):
    text: str
    offsets: list
    entities: list
    """Of token spans, which neither cross each other nor a sentence's end."""
    starts: list

    @classmethod
    def of(cls, document):
        raw = raw_text_of(document)
        return cls(raw.text, raw.offsets, document.entities, document.sentence_starts)

    @property
    def words(self):
        return [self.text[start:end] for start, end in self.offsets]

    @property
    def sentences(self):
        return [range(a, b) for a, b in pairwise([*self.starts, len(self.offsets)])]

    @property
    def mentions(self):
        """Outer before inner."""
        found = [(n, a, b) for n, entity in enumerate(self.entities) for a, b in entity]
        return sorted(found, key=lambda mention: (mention[1], -mention[2]))

    @property
    def ranges(self):
        return [[(self.offsets[a][0], self.offsets[b][1]) for a, b in e] for e in self.entities]

    def in_sentence(self, first, last):
        number = sum(start <= first for start in self.starts) - 1
        return number, first - self.starts[number], last - self.starts[number]


def fastcoref(t):
    strings = [[t.text[a:b] for a, b in entity] for entity in t.ranges]
    return [json.dumps({"text": t.text, "clusters": t.ranges, "clusters_strings": strings})]


def maverick(t):
    drifting = [[(a + 1, b) for a, b in entity] for entity in t.ranges]
    fields = {"clusters_token_offsets": t.entities, "clusters_char_offsets": drifting}
    return [json.dumps({"tokens": t.words, **fields, "clusters_char_text": None})]


def spacy(t):
    def objects(ranges):
        return [{"start": start, "end": end} for start, end in ranges]

    gaps = [(a[1], b[0]) for a, b in pairwise(t.offsets) if t.text[a[1] : b[0]] not in ("", " ")]
    spans = {f"coref_clusters_{n}": objects(each) for n, each in enumerate(t.ranges, 1)}
    spans["coref_head_clusters_1"] = objects(t.offsets[:2])
    tokens = objects(sorted([*t.offsets, *gaps]))
    return [json.dumps({"text": t.text, "spans": spans, "tokens": tokens})]


def corenlp(t):
    def token(at):
        begin, end = (len(t.text[:edge].encode("utf-16-le")) // 2 for edge in t.offsets[at])
        word = t.words[at]
        offsets = {"characterOffsetBegin": begin, "characterOffsetEnd": end}
        return {"word": word.replace("(", "-LRB-"), "originalText": word, **offsets}

    def mention(span):
        number, first, last = t.in_sentence(*span)
        return {"sentNum": number + 1, "startIndex": first + 1, "endIndex": last + 2}

    sentences = [{"tokens": list(map(token, sentence))} for sentence in t.sentences]
    corefs = {str(n): list(map(mention, entity)) for n, entity in enumerate(t.entities)}
    return [json.dumps({"sentences": sentences, "corefs": corefs}, indent=1)]


def stanza(t):
    def word(number, at):
        chains = [
            {"index": n}
            | ({"is_start": True} if at == a else {})
            | ({"is_end": True} if at == b else {})
            for n, a, b in t.mentions
            if a <= at <= b
        ]
        offsets = dict(zip(("start_char", "end_char"), t.offsets[at], strict=True))
        return {"id": number, "text": t.words[at], **offsets, "coref_chains": chains}

    return [json.dumps([[word(*each) for each in enumerate(s, 1)] for s in t.sentences], indent=1)]


def stanza_conllu(t, attribute="coref_chains"):
    lines = []
    for number, sentence in enumerate(t.sentences):
        lines.append(f"# sent_id = {number}")
        for place, at in enumerate(sentence):
            chains = ",".join(
                ["middle", "start", "end", "unit"][(at == a) + 2 * (at == b)] + f"-id{n}"
                for n, a, b in t.mentions
                if a <= at <= b
            )
            misc = "start_char={}|end_char={}".format(*t.offsets[at])
            misc += f"|{attribute}={chains}" * bool(chains)
            lines.append("\t".join([str(place + 1), t.words[at], *"____", str(place), *"__", misc]))
        lines.append("")
    return ["\n".join(lines) + "\n"]


def fast_coref(t):
    """A speaker's name comes first, and each word has two pieces."""
    words = [at for at in range(len(t.words)) for _ in "12"]
    clusters = [[[2 * a + 3, 2 * b + 4] for a, b in entity] for entity in t.entities]
    record = {
        "sentences": [[7] * (len(words) + 3)],
        "subtoken_map": [0, 0, 0, *(at + 1 for at in words)],
        "orig_subtoken_map": [-1, -1, -1, *words],
        "orig_tokens": ["[SPEAKER_START]", "Ann", "[SPEAKER_END]", *t.words],
    }
    return [json.dumps(record | {"predicted_clusters": clusters})]


def preco(t):
    spans = [[t.in_sentence(a, b + 1) for a, b in entity] for entity in t.entities]
    sentences = [[t.words[at] for at in sentence] for sentence in t.sentences]
    return [json.dumps({"sentences": sentences, "mention_clusters": spans})]


def ontonotes_json(t):
    sentences = [
        {
            "part_id": 0,
            "words": [t.words[at] for at in s],
            "speaker": None,
            "coref_spans": [[n, a - s.start, b - s.start] for n, a, b in t.mentions if a in s],
        }
        for s in t.sentences
    ]
    return [json.dumps({"document_id": "story", "sentences": sentences})]


def crac_json(t):
    clusters = [[[a + 1, b + 1] for a, b in entity] for entity in t.entities]
    record = {"doc_id": "story", "tokens": ["##", *t.words], "clusters_token_offsets": clusters}
    return [json.dumps([record])]


def crac_text(t):
    def token(at):
        marks = [
            "[" * (at == a) + f"e{n}" + "]" * (at == b) for n, a, b in t.mentions if at in (a, b)
        ]
        return t.words[at] + f"|{','.join(sorted(marks))}" * bool(marks)

    return [" ".join([token(0), "##on", *map(token, range(1, len(t.words)))]) + "\n"]


def brackets(t, label="(#cluster_{})"):
    pieces, end = [], 0
    for at, (start, stop) in enumerate(t.offsets):
        opening = "[" * sum(a == at for _, a, _ in t.mentions)
        closing = ("]" + label.format(n) for n, _, b in reversed(t.mentions) if b == at)
        pieces += [t.text[end:start], opening, t.text[start:stop], *closing]
        end = stop
    return ["".join(pieces)]


def booknlp(t):
    entities = ["COREF\tstart_token\tend_token\tprop\tcat\ttext"] + [
        f"{n}\t{a}\t{b}\tNOM\tPER\t{' '.join(t.words[a : b + 1])}" for n, a, b in t.mentions
    ]
    tokens = ["paragraph_ID\tsentence_ID\ttoken_ID_within_document\tword\tbyte_onset\tbyte_offset"]
    tokens += [
        "\t".join(map(str, [0, number, at, t.words[at], *t.offsets[at]]))
        for number, sentence in enumerate(t.sentences)
        for at in sentence
    ]
    return ["\n".join(entities) + "\n", "\n".join(tokens) + "\n"]


def brat(t):
    firsts, lines = [0, *accumulate(map(len, t.entities))], []
    for first, entity in zip(firsts, t.ranges, strict=False):
        for n, (a, b) in enumerate(entity, first):
            lines.append(f"T{n}\tThing {a} {b}\t{' '.join(t.text[a:b].split())}")
            lines += [f"R{n}\tCoref Arg1:T{n} Arg2:T{n - 1}\t"] * (n > first)
    return ["\n".join(lines) + "\n", t.text]


def _links(t):
    """Every mention, and each link between two by their places."""
    ranges = [own for entity in t.ranges for own in entity]
    pairs = (pair for entity in t.ranges for pair in pairwise(entity))
    return ranges, [(ranges.index(later), ranges.index(earlier)) for earlier, later in pairs]


def doccano(t):
    ranges, links = _links(t)
    entities = [
        {"id": n, "label": "Mention", "start_offset": a, "end_offset": b}
        for n, (a, b) in enumerate(ranges)
    ]
    relations = [{"from_id": a, "to_id": b, "type": "coref"} for a, b in links]
    return (json.dumps({"id": 1, "text": t.text, "entities": entities, "relations": relations}),)


def prodigy(t, session="coref-ann"):
    ranges, links = _links(t)
    spans = [{"start": a, "end": b, "label": "NP"} for a, b in ranges]
    relations = [
        {"head_span": spans[a], "child_span": spans[b], "label": "COREF"} for a, b in links
    ]
    task = {"text": t.text, "_input_hash": len(t.text), "_session_id": session, "answer": "accept"}
    return (json.dumps(task | {"spans": spans, "relations": relations}),)


def corefannotator(t):
    held = ([n for n, a, b in t.mentions if a <= at <= b] for at in range(len(t.words)))
    return (json.dumps([{"s": word, "e": own} for word, own in zip(t.words, held, strict=True)]),)


def conll_ua(t):
    lines = ["# global.columns = ID FORM IDENTITY", "# newdoc id = story"]
    for sentence in t.sentences:
        for at in sentence:
            cell = "".join(f"(EntityID={n}" for n, a, _ in t.mentions if a == at)
            cell += ")" * sum(b == at for *_, b in t.mentions)
            lines.append(f"{at + 1} {t.words[at]} {cell or '_'}")
        lines.append("")
    return ("\n".join(lines),)


def uima(t):
    """By its makers' own writer."""
    from cassis import Cas, load_dkpro_core_typesystem

    types = load_dkpro_core_typesystem()
    cas = Cas(types, sofa_string=t.text)
    link, chain = (types.get_type(f"Coreference{kind}") for kind in ("Link", "Chain"))
    for entity in t.ranges:
        first = None
        for start, end in reversed(entity):
            cas.add(first := link(begin=start, end=end, next=first))
        cas.add(chain(first=first))
    return (cas.to_xmi(),)


TOOL_SHAPES = {
    "doccano": doccano,
    "prodigy": prodigy,
    "corefannotator": corefannotator,
    "conll-ua": conll_ua,
    "uima": uima,
}
SHAPES = {
    "offsets": fastcoref,
    "jsonlines": maverick,
    "spacy": spacy,
    "corenlp": corenlp,
    "stanza": stanza,
    "conllu": stanza_conllu,
    "fast-coref": fast_coref,
    "preco": preco,
    "ontonotes-json": ontonotes_json,
    "crac-json": crac_json,
    "crac-text": crac_text,
    "brackets": brackets,
    "booknlp": booknlp,
    "brat": brat,
}
