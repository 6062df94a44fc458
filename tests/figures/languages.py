"""Short texts in four scripts, as a key and three systems in CoNLL-U.

After a word's slash come the mentions that hold it: a letter for the entity, a number, and * on the
head. A + joins a word to the one before it, and an empty node is ∅ and its relation.
"""

# ruff: noqa: RUF001
from collections import defaultdict

import udapi

from corefviz.api.export_request import Request
from corefviz.api.export_subjects import load_subject
from corefviz.ensemble.settings import settings_from

CZECH = """
Marie/a1 koupila starý/b1 dům/b1* se/b1 zahradou/b1,c1 +.
∅nsubj/a2 Hned/e1 ho/b2 ukázala ∅obj/f1 svému/d1,a3 mladšímu/d1 bratrovi/d1* +.
Takovou/c2,c3 zahradu/c2*,c3* prý/c3 on/c3,d2 neviděl/c3 +,/c3 \
která/c2,c3 by/c2,c3 tak/c2,c3 voněla/c2,c3 +.
Příští týden přijel ∅nsubj/d3 znovu a přivezl ∅nsubj/d4 jí/a4 žlutou/g1 růži/g1* +.
"""
HEBREW = """
דנה/a1 קנתה בית/b1* ישן/b1 ב/b1 +רחוב/b1,c1* הרצל/b1,c1 12/b1,c1 +.
∅nsubj/a2 הראתה/e1 אותו/b2 ל +אחיה/d1* הצעיר/d1 ( +עובד New/g1 York/g1 Times/g1* +) +.
Google/f1 צילמה גינה/c2*,c3* יפה/c2,c3 אתמול/c3 +,/c3 שפורחת/c2,c3 בחורף/c2,c3 +.
הוא/d2 חזר ו +הביא ∅nsubj/d3 לה/a3 ורד +, ו +היא/a4 הודתה לו/d4 +.
"""
ARABIC = """
اشترت ليلى/a1 بيتا/b1* قديما/b1 في/b1 المدينة/b1,c1 عام 2019 +.
∅nsubj/a2 عرضت/e1 +ه/b2 على أخي/d1* +ها/d1,a3 الصغير/d1 +.
رأى ∅nsubj/d2 حديقة/c2*,c3* جميلة/c2,c3 أمس/c3 +،/c3 تزهر/c2,c3 شتاء/c2,c3 +.
عاد ∅nsubj/d3 و +قدم ل +ها/a4 وردة/g1* صفراء/g1 من متجر/f1* +ه/f1,d4 +.
"""
CHINESE = """
小梅/a1 +买 +了 +一/b1 +座/b1 +带/b1 +花园/b1,c1 +的/b1 +老/b1 +房子/b1* +。
∅nsubj/a2 +马上/e1 +把 +它/b2 +给 +她/d1,a3 +的/d1 +弟弟/d1* +看 +。
+这样/c2,c3 +的/c2,c3 +花园/c2*,c3* +他/c3,d2 +没/c3 +见过/c3 +，/c3 \
+这么/c2,c3 +香/c2,c3 +的/c2,c3 +。
+下周 ∅nsubj/d3 +又 +来 +了 +， ∅nsubj/d4 +送给 +她/a4 +一/g1 +朵/g1 +黄/g1 +玫瑰/g1* ∅obj/f1 +。
"""
_EDITS = {
    "key": {"c3": "", "e1": ""},
    "careful": {"c3": "", "e1": "", "f1": "", "d4": "", "a4": "x"},
    "eager": {"f1": "", "d4": "", "c2": "", "e1": "a", "d3": "a"},
    "hasty": {"c3": "", "e1": "", "f1": "", "d4": "", "a2": "d", "g1": ""},
}
"""Each file's own entity for some mentions, or none. c3 is c2 with its gap filled."""


def write_files(text, folder):
    """Gives the arguments of a public call."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{name}.conllu" for name in _EDITS]
    for path, edits in zip(paths, _EDITS.values(), strict=True):
        path.write_text(_conllu(text, edits), encoding="utf-8")
    return {"key": paths[0], "systems": paths[1:]}


def replay_of(text, folder, **settings):
    return replay_of_files(write_files(text, folder), **settings)


def replay_of_files(files, **settings):
    return load_subject(Request(view="text", settings=settings_from(settings, "paper"), **files))[0]


def _conllu(text, edits):
    document, nodes, heads, word = udapi.Document(), defaultdict(list), {}, None
    for line in text.strip().splitlines():
        root, words = document.create_bundle().create_tree(), []
        for token in line.split():
            form, _, marks = token.partition("/")
            marks = [mark for mark in marks.split(",") if mark and edits.get(mark[:2], True)]
            if form.startswith("∅"):
                if not marks:
                    continue
                node = root.create_empty_child(form="_", upos="PRON")
                rank = sum(int(other.ord) == len(words) for other in root.empty_nodes[:-1])
                node.ord = len(words) + (rank + 1) / 10
                node.raw_deps = f"{max(1, len(words))}:{form[1:]}"
            else:
                if form.startswith("+") and word:
                    word.misc["SpaceAfter"] = "No"
                words.append(node := root.create_child(form=form.removeprefix("+"), upos="X"))
                word = node
            for mark in marks:
                nodes[mark[:2]].append(node)
                if mark.endswith("*") or mark[:2] not in heads:
                    heads[mark[:2]] = node
        root.text = root.compute_text()
    entities = defaultdict(lambda: document.create_coref_entity(etype="object"))
    for name, own in nodes.items():
        entities[edits.get(name, name[0])].create_mention(head=heads[name], words=own)
    next(document.trees).newdoc = "garden"
    return document.to_conllu_string()
