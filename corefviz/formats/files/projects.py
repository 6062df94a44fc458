"""The layout of an INCEpTION or WebAnno project: annotation/DOCUMENT/USER.ext."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

import msgspec

from corefviz.formats.files.paths import ABOUT_THE_CORPUS
from corefviz.formats.parsing.mentions import Repairs
from corefviz.model import CURATION, CorefError

INITIAL, CURATOR = "INITIAL_CAS", "CURATION_USER"
"""The users under which the tools keep a document as it was imported, and as it was curated."""
_FOLDERS = ("annotation", "curation")
_MANIFEST = re.compile(r"exportedproject\d*\.json")
_IMPORTED = re.compile(r".+\.(txt|tsv|xmi|xml|conllu?|tcf|pdf|html?|docx|json)", re.IGNORECASE)
_TEMPORARY = re.compile(r"(webanno|inception|export)[-_]?\d{4,}\w*")
TYPE_SYSTEM = re.compile(r"(?i:typesystem\.xml$)")
_UNREAD = re.compile(rf"{TYPE_SYSTEM.pattern}|.*\.ser|CORRECTION_USER\.\w+")


class Place(NamedTuple):
    """What a project says about one of its files."""

    annotator: str
    document: str
    is_finished: bool | None = None
    """None if it does not say."""


class _State(msgspec.Struct):
    name: str
    state: str | None = None
    user: str = CURATION


class _Manifest(msgspec.Struct):
    annotation_documents: list[_State] | None = None
    source_documents: list[_State] | None = None


def project_places(
    files: Mapping[str, Callable[[], str]],
    have_one_text: Callable[[str, str], bool],
    repairs: Repairs,
) -> dict[str, Place]:
    """The files that hold someone's work, or none if this is no project."""
    paths = {file: PurePath(file) for file in files}
    manifests = [file for file, path in paths.items() if _MANIFEST.fullmatch(path.name)]
    depth = len(PurePath(repairs.source).parts)
    found = {
        file: place
        for file, path in paths.items()
        if not (_UNREAD.fullmatch(path.name) or ABOUT_THE_CORPUS.match(path.name))
        and (place := _place(path.parts, depth))
    }
    if not found and any(path.match("annotation_ser/*/*.ser") for path in paths.values()):
        raise repairs.error(
            None,
            "this project has its annotations only in the tool's own format; export it again, "
            "with WebAnno TSV 3 or UIMA CAS XMI as the secondary format",
        )
    if not (manifests or _is_project(found, paths, have_one_text)):
        return {}
    states = {key: state for file in manifests for key, state in _states(files, file, repairs)}
    places: dict[tuple[str, str], tuple[str, Place]] = {}
    for file, (user, document, _) in found.items():
        state = states.get((user, document))
        if state in ("NEW", "IGNORE") and user != CURATION:
            message = f"left out, as its state in the project is {state}"
            Repairs(file, repairs.made).note("untouched", None, message)
            continue
        if (user, document) in places and user not in (CURATION, INITIAL):
            message = f"left out, as {file} has the same annotator and document"
            Repairs(places[user, document][0], repairs.made).note("skipped", None, message)
        finished = "CURATION_FINISHED" if user == CURATION else "FINISHED"
        places[user, document] = file, Place(user, document, state == finished if state else None)
    # A document as it was imported serves only to tell whether someone has changed it.
    unfinished = {place.document for _, place in places.values() if place.is_finished is False}
    kept = {f: p for f, p in places.values() if p.annotator != INITIAL or p.document in unfinished}
    if found and all(place.annotator == INITIAL for place in kept.values()):
        raise repairs.error(None, "nobody has worked on any document of this project")
    return kept


def _place(parts: Sequence[str], depth: int) -> Place | None:
    """`depth` counts the parts of the path that the user gave, which may end within the project."""
    inner = range(max(depth - 2, 0), len(parts) - 2)
    top = next((at for at in reversed(inner) if parts[at] in _FOLDERS), None)
    if top is None:
        # A team may have renamed the folder above the documents.
        documents = range(max(depth - 1, 0), len(parts) - 1)
        at = next((at for at in documents if _IMPORTED.fullmatch(parts[at])), None)
        if at is None or at > depth:
            return None
        top = at - 1
    document, *own = parts[top + 1 :]
    names = (PurePath(part).stem if part is own[-1] else part.removesuffix(".zip") for part in own)
    user = next((name for name in names if not _TEMPORARY.fullmatch(name)), own[0])
    is_curated = user == CURATOR or (top >= 0 and parts[top] == "curation")
    return Place(CURATION if is_curated else user, document)


def _is_project(
    found: Mapping[str, Place],
    paths: Mapping[str, PurePath],
    have_one_text: Callable[[str, str], bool],
) -> bool:
    """Folders such as annotation/train/ hold documents, and are none."""
    if any(paths[file].stem in (INITIAL, CURATOR) for file in found):
        return True
    by_document = defaultdict(list)
    for file, place in found.items():
        by_document[place.document].append(file)
    is_in_place = all(not set(_FOLDERS).isdisjoint(paths[file].parts) for file in found)
    if found and is_in_place and all(map(_IMPORTED.fullmatch, by_document)):
        return True
    for files in by_document.values():
        with suppress(CorefError):
            if len(files) > 1:
                return have_one_text(*files[:2])
    return False


def _states(
    files: Mapping[str, Callable[[], str]], file: str, repairs: Repairs
) -> list[tuple[tuple[str, str], str | None]]:
    try:
        manifest = msgspec.json.decode(files[file](), type=_Manifest)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        message = f"it is damaged ({error}), so which documents are finished is not known"
        Repairs(file, repairs.made).note("manifest", None, message)
        return []
    listed = [*(manifest.annotation_documents or ()), *(manifest.source_documents or ())]
    return [((each.user, each.name), each.state) for each in listed]
