"""What the kernel and the page say to each other.

Each folder's `messages.d.ts` is written from these types by `make types`, and the JavaScript is
checked against it.
"""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import numpy as np


class Message(msgspec.Struct, rename="camel"):
    """In JavaScript its fields have names in camel case."""


@contextmanager
def without_collecting() -> Iterator[None]:
    """A novel's trace is a million small objects, which the collector would search many times."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def to_json(message: object) -> str:
    try:
        return msgspec.json.encode(message, enc_hook=np.generic.item).decode()
    except UnicodeEncodeError:
        # A file's name can hold lone surrogates, which only the slower `json` escapes.
        return json.dumps(msgspec.to_builtins(message, enc_hook=np.generic.item))
