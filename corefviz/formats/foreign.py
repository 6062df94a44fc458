"""Files that are no corpus we read, so that a refusal can name them."""

import re

_SIGNS = {
    "WebAnno TSV": r"^#FORMAT=WebAnno",
    "UIMA XMI, as INCEpTION and WebAnno export it": r"<xmi:XMI\b",
    "UIMA CAS JSON": r'"%FEATURE_STRUCTURES"|"_referenced_fss"',
    "MMAX2": r"<markables\b|<mmax_project\b",
    "CoreNLP's XML": r"<root>\s*<document>",
    "CoreNLP's text output": r"^Sentence #\d+ \(\d+ tokens",
    "NAF or KAF": r"<[NK]AF\b",
    "TEI": r"<TEI\b|<teiCorpus\b",
    "WebLicht's TCF": r"<D-Spin\b",
    "the SGML of MUC and OntoNotes": r"<COREF\s+ID=",
    "ACE's APF": r"<source_file\b",
    "CAT XML, as in ECB+": r"<Document\s+doc_(?:name|id)=",
    "GAP's table of pronouns": r"\AID\tText\tPronoun\t",
    "LitBank's TSV": r"^MENTION\tT\d+\t",
    "BookNLP's .tokens alone; give the .entities with it": r"\Aparagraph_ID\tsentence_ID\t",
    "SACR": r"\{\w+:\w+=",
    "Label Studio's JSON": r'"from_name"\s*:',
    "Prodigy's JSON": r'"_input_hash"\s*:',
    "CorefUD 0.1": r"\bClusterId=\w+\|.*\bMentionSpan=",
    "RTF": r"\A\{\\rtf",
    "PDF": r"\A%PDF",
}
_WEAK_SIGNS = {
    "XML, or text with tags": r"\A\s*<\?xml|<(\w++)[^<>\n]{0,80}>[^<>]{1,200}</\1>",
    "a bare list of clusters; put it in a JSON object, as clusters beside the text or tokens": (
        r"""\A\s*+\[\s*+\[\s*+(?:[\[(]\s*+)?(?:\d++\s*+,|"[^"\n]*+"\s*+,|'[^'\n]*+'\s*+,)"""
    ),
    "JSON with other text before it": r'"\w++"\s*+:\s*+\[',
}
_OUR_OTHER_FILES = {
    "a saved model, and no system or key; give it with --model, beside its systems": (
        r'"format"\s*:\s*"corefviz model"'
    ),
    "a saved state, and no system or key; open it alone, with `corefviz serve`": (
        r'"format"\s*:\s*"corefviz-state"'
    ),
    "a table of learning curves, and no system or key; load it on the Learn tab": (
        r'\A"?strategy\W+run\W+links\W'
    ),
}
_SEARCHED = 200_000


def our_other_file(text: str) -> str | None:
    """What it is, and where it belongs."""
    return next((what for what, sign in _OUR_OTHER_FILES.items() if re.search(sign, text)), None)


def foreign_format(text: str, is_unclaimed: bool) -> tuple[str, int] | None:
    """Its name, and the line that shows it. Weak signs count if none of our formats is likely."""
    for name, sign in (_SIGNS | _WEAK_SIGNS if is_unclaimed else _SIGNS).items():
        if found := re.search(sign, text[:_SEARCHED], re.MULTILINE):
            return name, text.count("\n", 0, found.start()) + 1
    return None
