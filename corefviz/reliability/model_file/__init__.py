"""A fitted model as a JSON file. Each version of the file has a module here."""

import json

import msgspec

from corefviz.model import CorefError
from corefviz.reliability.model_file.saved import FORMAT, SavedModel
from corefviz.reliability.model_file.version_1 import Version1
from corefviz.reliability.model_file.version_2 import Version2

_VERSIONS = {1: Version1.read, 2: Version2.read}


def parse_model(text: str, source: str) -> SavedModel:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        place = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise CorefError(
            f"{source}{place}: this is no model, or one that is damaged or cut short"
        ) from error
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise CorefError(f'{source}: this is no model of corefviz, whose "format" is "{FORMAT}"')
    if (version := record.get("version", 2)) not in list(_VERSIONS):
        raise CorefError(
            f"{source}: this model has version {version!r}, and this corefviz reads only "
            f"versions 1 and 2"
        )
    try:
        return _VERSIONS[version](record, source)
    except (msgspec.ValidationError, ValueError) as error:
        raise CorefError(f"{source}: the model is damaged ({error}); fit it again") from error
