"""Stanza's CoNLL-U, which has its chains and its offsets in the last column."""

import re

ATTRIBUTE = re.compile(r"\s*(?:coref_chains=|ner=(?=(?:unit|start|middle|end)-(?:repr-)?id))")
"""Some releases wrote the chains under `ner=`."""
_CHAINS = re.compile(rf"(?:^|\|){ATTRIBUTE.pattern}([^|]*)")
_LINK = re.compile(r"(unit|start|middle|end)-(?:repr-)?(id[0-9]+)")
_BRACKETS = {"end": "{})", "start": "({}", "unit": "({})"}
_OFFSETS = re.compile(r"start_char=([0-9]{1,9})\|end_char=([0-9]{1,9})")


def as_brackets(misc: str) -> list[str] | None:
    """The row's chains as CorefUD would have them, or None if they are not as Stanza's."""
    links = [_LINK.fullmatch(each) for value in _CHAINS.findall(misc) for each in value.split(",")]
    if not all(links):
        return None
    return [
        form.format(link[2])
        for place, form in _BRACKETS.items()
        for link in links
        if link and link[1] == place
    ]


def offsets_in(misc: str) -> tuple[int, int] | None:
    found = _OFFSETS.search(misc)
    return (int(found[1]), int(found[2])) if found else None
