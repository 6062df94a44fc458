"""What the kernel and the page say to each other.

Each folder's `messages.d.ts` is written from these types by `make types`, and the JavaScript is
checked against it.
"""

import gc
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
import numpy as np

Handler = TypeVar("Handler", bound=Callable[..., object])


class Message(msgspec.Struct, rename="camel"):
    """In JavaScript its fields have names in camel case."""


def request(handler: Handler) -> Handler:
    """Lets the page call a method by its name, with arguments that fit its annotations.

    The reply is what it returns or, if that is a job, the job's result.
    """
    vars(handler)["is_request"] = True
    return handler


def requests_of(kind: type) -> dict[str, Callable[..., Any]]:
    members = ((name, getattr(kind, name)) for name in dir(kind))
    return {camel_case(name): each for name, each in members if hasattr(each, "is_request")}


def camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))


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
