"""Files that are no corpus we read, so that a refusal can name them and the way out."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class _Kind(NamedTuple):
    name: str
    sign: str
    way_out: str


_TO_OFFSETS = (
    'convert it to JSON such as {"text": "Al hid his hat", "clusters": [[[0, 2], [7, 10]]]}'
)
_TO_CONLL = "convert it to CoNLL-2012 or CoNLL-U"
_FROM_INCEPTION = "export the documents from INCEpTION or WebAnno as WebAnno TSV 3 or UIMA CAS XMI"
_FROM_COREFANNOTATOR = "export the document from CorefAnnotator as CoNLL-2012 or JSON"
_FROM_CORENLP = "run CoreNLP with its coref annotator and -outputFormat json"
_AS_RECORDS = "give each its mention_id and cluster_id"
_BESIDE_THE_TEXT = (
    'give each mention by its tokens, as in {"tokens": ["Al", "hid", "his", "hat"], '
    '"clusters": [[[0, 0], [2, 2]]]}'
)
_UNPACK = "unpack it, and give the file or folder inside"
_SAVE_THE_TEXT = "save its text as a UTF-8 .txt file"
_SAVE_AS_JSON = "load it with the program that wrote it, and save the tokens and clusters as JSON"

_ZIP = r"PK\x03\x04"
_PLAIN_ZIP = _Kind("a zip archive", rf"{_ZIP}|PK\x05\x06", "end its name in .zip")
_BINARY = (
    _Kind("a Word document", rf"{_ZIP}.*word/(document|_rels)", _SAVE_THE_TEXT),
    _Kind("an Excel workbook", rf"{_ZIP}.*xl/(work|_rels)", "save its CoNLL rows as UTF-8 CSV"),
    _Kind("an OpenDocument file", rf"{_ZIP}.{{26}}mimetypeapplication/vnd\.oasis", _SAVE_THE_TEXT),
    _Kind("an EPUB book", rf"{_ZIP}.{{26}}mimetypeapplication/epub", _SAVE_THE_TEXT),
    _Kind("a PyTorch file", rf"{_ZIP}.{{26,99}}/data\.pkl", _SAVE_AS_JSON),
    _PLAIN_ZIP,
    _Kind("a gzip archive", r"\x1f\x8b", _UNPACK),
    _Kind("a bzip2 archive", r"BZh\d1AY&SY", _UNPACK),
    _Kind("an xz archive", r"\xfd7zXZ", _UNPACK),
    _Kind("a Zstandard archive", r"\x28\xb5\x2f\xfd", _UNPACK),
    _Kind("a 7z or RAR archive", r"7z\xbc\xaf|Rar!\x1a", _UNPACK),
    _Kind("a tar archive", r".{256}\x00ustar", _UNPACK),
    _Kind("a PDF", r"%PDF-\d", _SAVE_THE_TEXT),
    _Kind("an old Word or Excel file", r"\xd0\xcf\x11\xe0", _SAVE_THE_TEXT),
    _Kind("a Python pickle", r"\x80[\x02-\x05]|\([dl]p\d\n|[\]}]q\x00", _SAVE_AS_JSON),
    _Kind("a Parquet table", r"PAR1[\x00-\x1f]", _SAVE_AS_JSON),
    _Kind("an Arrow table", r"ARROW1\x00|\xff{4}", _SAVE_AS_JSON),
    _Kind("a NumPy or HDF5 array", r"\x93NUMPY|\x89HDF", _SAVE_AS_JSON),
    _Kind("an SQLite database", r"SQLite format 3\x00", "export from the program that wrote it"),
    _Kind(
        "a serialised Java object or UIMA CAS", r"\xac\xed\x00|(UIMA|AMIU)[\x00-\x08]", _TO_CONLL
    ),
    _Kind("zlib data, such as spaCy's DocBin", r"x[\x9c\xda]", "save each Doc.to_json() instead"),
    _Kind("a picture", r"\x89PNG|\xff\xd8\xff|GIF8[79]a", "give the annotated file itself"),
    _Kind(
        "UTF-16 or UTF-32",
        r"\xff\xfe|\xfe\xff|\x00{0,3}([\t-~]\x00{1,3}){8}",
        "save it as UTF-8",
    ),
    _Kind(
        "a protobuf message, such as CoreNLP serialises",
        r"([\x80-\xff]{0,3}[\x00-\x7f])?\n.*\x12.{1,3}\n.{1,2}\n[\x01-\x1f]",
        _FROM_CORENLP,
    ),
)

_CERTAIN = (
    _Kind(
        "a Git LFS pointer, and not the data",
        r"\Aversion https://(git-lfs|hawser)\.github\.com/spec",
        "fetch the file with `git lfs pull`",
    ),
    _Kind(
        "a git-annex pointer, and not the data",
        r"\A(/|[./]*\.git/)annex/objects/",
        "fetch the file with `git annex get`",
    ),
    _Kind("a DVC pointer, and not the data", r"\Aouts:\n- md5:", "fetch the file with `dvc pull`"),
    _Kind(
        "a server's error message",
        r"\A\s*+([45]\d\d:? [A-Z][\w ]{1,30}|(Entry n|N)ot [Ff]ound)\s*+\Z",
        "download the file again",
    ),
    _Kind(
        "an old WebAnno TSV",
        r"^#FORMAT=WebAnno TSV [12]|\A\s*+# (webanno\.custom|de\.tudarm)",
        _FROM_INCEPTION,
    ),
    _Kind("CorefAnnotator's UIMA XMI", r"<xmi:XMI\b[^>]*/ims/coref", _FROM_COREFANNOTATOR),
    _Kind("UIMA XMI with other text before it", r"<xmi:XMI\b", _FROM_INCEPTION),
    _Kind("a UIMA type system", r"<typeSystemDescription\b", _FROM_INCEPTION),
    _Kind("the old UIMA CAS JSON", r'"_referenced_fss"', _FROM_INCEPTION),
    _Kind("MMAX2's XML", r'<markables\b|<mmax_project\b|<word id="word_', _TO_CONLL),
    _Kind("CoreNLP's XML", r"<root>\s*<document>", _FROM_CORENLP),
    _Kind("CoreNLP's text output", r"^Sentence #\d+ \(\d+ tokens", _FROM_CORENLP),
    _Kind(
        "CoreNLP's protobuf, printed as text",
        r"^(sentence \{\s++token|corefChain) \{",
        f"{_FROM_CORENLP}, or its client with output_format='json'",
    ),
    _Kind("NAF or KAF", r"<[NK]AF\b", _TO_CONLL),
    _Kind("TEI XML", r"<TEI\b|<teiCorpus\b", _TO_CONLL),
    _Kind("WebLicht's TCF", r"<D-Spin\b", _TO_CONLL),
    _Kind("GATE's XML", r"<GateDocument\b", _TO_OFFSETS),
    _Kind("Knowtator's or eHOST's XML", r"<annotations\s+textSource=", _TO_OFFSETS),
    _Kind("the SGML of MUC and OntoNotes", r"<COREF\s+ID=", _TO_CONLL),
    _Kind("ACE's APF", r"<source_file\b", _TO_OFFSETS),
    _Kind("CAT XML, as in ECB+", r"<Document\s+doc_(?:name|id)=", _TO_CONLL),
    _Kind(
        "an HTML page",
        r"(?i:<!DOCTYPE html|<html[\s>])",
        "download the raw file that it shows, or save its text as a .txt file",
    ),
    _Kind("GAP's table of pronouns", r"\AID\tText\tPronoun\t", _TO_OFFSETS),
    _Kind("LitBank's TSV", r"^MENTION\tT\d+\t", "give the files in LitBank's conll folder"),
    _Kind(
        "BookNLP's .tokens alone",
        r"\Aparagraph_ID\tsentence_ID\t",
        "give the .entities, with this file beside it",
    ),
    _Kind(
        "CorefAnnotator's CSV, which has no text",
        r"\A\W?begin\W+end\W.*\bentity(Num|Label)",
        _FROM_COREFANNOTATOR,
    ),
    _Kind("SACR's markup", r"\{\w++:\w++=", _TO_CONLL),
    _Kind(
        "CoNLL-U Plus with columns of its own",
        r"^# *global\.columns *=(?!( +\w+){9} +MISC *$|.*\bIDENTITY\b)",
        "keep CoNLL-U's ten columns, with the brackets in Entity=",
    ),
    _Kind("CorefUD 0.1", r"\bClusterId=\w+\|.*\bMentionSpan=", "use CorefUD 1.0 or later"),
    _Kind(
        "JSON whose clusters hold ids or strings, and no positions",
        r'"(predicted_)?clusters"\s*+:\s*+(\[|\{\s*+"[^"]*+"\s*+:)\s*+\[\s*+"',
        _BESIDE_THE_TEXT,
    ),
    _Kind("RTF", r"\A\{\\rtf", _SAVE_THE_TEXT),
)

_JSON = (
    _Kind("a Jupyter notebook", r'"cell_type"\s*+:', "give the file that it reads or writes"),
    _Kind(
        "Label Studio's JSON-MIN, which drops the relations",
        r'\A(?![\s\S]*"from_name")[\s\S]*?("annotation_id"|"end"\s*+:[^{}]{1,999}"labels")\s*+:',
        "export JSON instead",
    ),
    _Kind("PubAnnotation's JSON", r'"denotations"\s*+:', _TO_OFFSETS),
    _Kind(
        "JSON with a record for each mention",
        r'\A[\s\[]*+\{[^{}]{0,9999}"(coref_chain|mention_id|m_id|cluster_id)"\s*+:',
        _AS_RECORDS,
    ),
    _Kind(
        "JSON that maps ids to ids, with no text",
        r'\A\s*+\{(\s*+"[^"\d]*+\d[^"]*+"\s*+:\s*+(\[\s*+"[^\[\]]*+\]|"[^"\s]*+"|[-\w]++)\s*+[,}]){2}',
        _BESIDE_THE_TEXT,
    ),
    _Kind("a Python dict, printed as text", r"\A[\s\[]*+\{\s*+'", "write it with json.dump"),
)
"""Of JSON without the usual field of clusters."""
_OPENS_JSON = re.compile(r"\s*+[\[{]")
_CLUSTERS = re.compile(r'"(predicted_|span_)?clusters"\s*+:\s*+\[\s*+\[')

_FENCE = r"\A\s*+(```\w*+\s*+)?"
_VALUES = (
    r"""("([^"\\\n]|\\.?)*+("|\Z)|'([^'\\\n]|\\.?)*+('|\Z)|[-\s\d.,:\[\](){}`]"""
    r"|null|None|NaN|[Tt]rue|[Ff]alse)++\w{0,4}\Z"
)
_CELL = r'"?[A-Za-z_][A-Za-z0-9_ .-]{0,40}+"?'
_STRUCTURED = (
    _Kind(
        "a bare list of clusters",
        rf"{_FENCE}(?=[\[(]\s*+[\[(][\s\[(]*+\d++\s*+,\s*+\d++\s*+[\])]){_VALUES}",
        _BESIDE_THE_TEXT,
    ),
    _Kind(
        "a JSON list of ids or strings, with no positions",
        rf"{_FENCE}\[{_VALUES}",
        _BESIDE_THE_TEXT,
    ),
    _Kind("XML", r"\A\s*+<(?i:\?xml|!DOCTYPE|html)", _TO_CONLL),
    _Kind(
        "a table with a header, such as CSV or TSV",
        rf"\A({_CELL})?(?P<apart>[,;\t]){_CELL}((?P=apart){_CELL})*+\n.*(?P=apart)\S",
        _TO_CONLL,
    ),
)
"""Their brackets are never those of prose."""

_LIKELY = (
    _Kind("binary data", r"[\x00-\x08]", "export it as CoNLL-2012 or JSON"),
    _Kind(
        "XML, or text with tags",
        r"<(\w++)[^<>\n]{0,80}>[^<>]{1,200}</\1>|\A\s*+<[\w:]++[^<>]*+>\s*+<",
        "mark mentions as in [she|mara], or " + _TO_CONLL,
    ),
    _Kind("JSON with other text before it", r'"\w++"\s*+:\s*+\[', "remove that text"),
    _Kind(
        "lists of numbers among other text",
        r"\[\s*+[\[(]\s*+\d++,\s*+\d++\s*+[\])]\s*+[,\]]",
        _BESIDE_THE_TEXT,
    ),
    _Kind(
        "a list of each entity's words, with no positions",
        r"\A\s*+(([\w -]{1,30}: ?)?\[(?=.*,)([^|\]\n]|\](?=[\],]|$))++(?<=\])\s*+)++\Z",
        _BESIDE_THE_TEXT,
    ),
    _Kind(
        "CoreNLP's CoNLL output, which holds no coreference",
        r"\A\s*+(\d++(\t[^\t\n]++){4}\t(\d++|_)\t[A-Za-z_][\w:]*+(\n|\Z)){2}",
        _FROM_CORENLP,
    ),
    _Kind(
        "CoNLL rows without a first line",
        r"^.*[ \t](\(\d{1,3}+\)?|\d{1,3}+\))(\n++.*[ \t]([-_]|\d*+[()][()|\d]*+)$){2}",
        "put '#begin document (NAME); part 000' before each document",
    ),
    _Kind("a table of BIO tags", r"^\S.*[ \t]B-\S++\n.*[ \t](O|[BI]-\S++)$", _TO_CONLL),
    _Kind("a table of columns", r"(^\S[^\t\n]*+\t[^\t\n]*+\t.*+\n){3}", _TO_CONLL),
    _Kind(
        "a program or its settings, such as YAML",
        r"(^[ \t-]*+[a-z_][\w.]*+ ?[:=] ?(\S*+|\[.*\])(\n|\Z)){3}|\A#!/"
        r"|^(import [\w.]++$|from [\w.]++ import |def \w++\()",
        "give a resolver's output, or an annotated file",
    ),
)
"""They count only if none of our formats is likely."""

_OUR_OTHER_FILES = (
    _Kind(
        "a saved model, and no system or key",
        r'"format"\s*:\s*"corefviz model"',
        "give it with --model, beside its systems",
    ),
    _Kind(
        "a saved state, and no system or key",
        r'"format"\s*:\s*"corefviz-state"',
        "open it alone, with `corefviz serve`",
    ),
    _Kind(
        "a table of learning curves, and no system or key",
        r'\A"?strategy\W+run\W+links\W',
        "load it on the Learn tab",
    ),
)
_SEARCHED = 200_000


def binary_format(content: bytes) -> str | None:
    """What it is, and the way out."""
    for name, sign, way_out in _BINARY:
        if re.match(sign.encode(), content[:_SEARCHED], re.DOTALL):
            return f"{name}; {way_out}"
    return None


def is_plain_zip(content: bytes) -> bool:
    """Not a document of Word's, or another file that is a zip inside."""
    return (binary_format(content) or "").startswith(_PLAIN_ZIP.name)


def our_other_file(text: str) -> str | None:
    """What it is, and where it belongs."""
    found = (kind for kind in _OUR_OTHER_FILES if re.search(kind.sign, text))
    return next((f"{kind.name}; {kind.way_out}" for kind in found), None)


def is_structured(text: str) -> bool:
    return _first(_STRUCTURED, text) is not None


def foreign_format(text: str, is_unclaimed: bool) -> tuple[str, int] | None:
    """What it is and the way out, with the line that shows it."""
    may_be_a_tools = _OPENS_JSON.match(text) and not _CLUSTERS.search(text)
    kinds = (*_CERTAIN, *_JSON) if may_be_a_tools else _CERTAIN
    return _first((*kinds, *_STRUCTURED, *_LIKELY) if is_unclaimed else kinds, text)


def _first(kinds: Iterable[_Kind], text: str) -> tuple[str, int] | None:
    opening = text[:_SEARCHED]
    for name, sign, way_out in kinds:
        if found := re.search(sign, opening, re.MULTILINE):
            return f"{name}; {way_out}", text.count("\n", 0, found.start()) + 1
    return None
