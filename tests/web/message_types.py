"""Writes each dashboard folder's messages.d.ts from its Python types. `make types` runs this."""

import dataclasses
import inspect
import json
import os
import pkgutil
import sys
from collections import abc
from importlib import import_module
from itertools import chain
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec

from corefviz.app.frontend import APP
from corefviz.app.ui.channel import Component, camel_case, requests_of
from corefviz.app.ui.jobs import Job
from corefviz.web.assets import WEB
from corefviz.web.messages import Message

HEADER = "// Written by `make types` from this folder's Python, where the fields are explained.\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


class Declarations:
    """Of one folder. A dataclass from outside the dashboard is declared wherever it is used."""

    def __init__(self, folder):
        self.folder, self.imports, self.blocks = folder, set(), {}

    def text(self):
        imports = [f'import type {{ {n} }} from "{path}";\n' for path, n in sorted(self.imports)]
        blocks = (
            f"export type {name} = {{\n" + "".join(f"  {line};\n" for line in lines) + "};\n"
            for name, lines in sorted(self.blocks.items())
        )
        return "\n".join([HEADER + "".join(imports), *blocks])

    def add_requests(self, owner):
        lines = self.blocks[f"{owner.__name__}Requests"] = []
        for name, handler in requests_of(owner).items():
            hints = get_type_hints(handler)
            reply, parameters = hints.pop("return"), inspect.signature(handler).parameters
            marks = {n: "?" * (p.default is not p.empty) for n, p in parameters.items()}
            details = "; ".join(
                f"{camel_case(n)}{marks[n]}: {self.name(h)}" for n, h in hints.items()
            )
            details = f"{{ {details} }}" if details else "Record<string, never>"
            lines.append(f"{name}: [details: {details}, reply: {self.name(reply)}]")

    def name(self, hint):
        origin, parts = get_origin(hint), get_args(hint)
        if hint in PLAIN:
            return PLAIN[hint]
        if hint is Any:
            return "any"
        if hint is bytes:
            return "ArrayBuffer"
        if origin in (Job, Annotated):
            return self.name(parts[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.name, parts)))
        if origin in (dict, abc.Mapping):
            return f"Record<string, {self.name(parts[1])}>"
        if origin in (list, abc.Sequence) or parts[1:] == (...,):
            item = self.name(parts[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(self.name, parts))}]"
        if not is_typeddict(hint) and issubclass(hint, tuple):
            fields = get_type_hints(hint).items()
            return f"[{', '.join(f'{camel_case(n)}: {self.name(h)}' for n, h in fields)}]"
        return self.record(hint)

    def record(self, kind):
        home = folder_of(kind)
        if issubclass(kind, Message) and home != self.folder:
            path = Path(os.path.relpath(home / "messages.js", self.folder)).as_posix()
            self.imports.add((path if path.startswith(".") else f"./{path}", kind.__name__))
        elif kind.__name__ not in self.blocks:
            lines, hints = self.blocks.setdefault(kind.__name__, []), get_type_hints(kind)
            if dataclasses.is_dataclass(kind):
                names = {field.name: field.name for field in dataclasses.fields(kind)}
            elif is_typeddict(kind):
                names = {name: name + "?" * (name in kind.__optional_keys__) for name in hints}
            else:
                names = {field.name: field.encode_name for field in msgspec.structs.fields(kind)}
            lines += [f"{sent}: {self.name(hints[own])}" for own, sent in names.items()]
        return kind.__name__


def is_serving(kind):
    return issubclass(kind, Component) and requests_of(kind)


def folder_of(kind):
    return Path(sys.modules[kind.__module__].__file__).parent


def declarations():
    """The text of each file, by its path."""
    folders = {}
    walks = (pkgutil.walk_packages([str(each)], f"corefviz.{each.name}.") for each in (WEB, APP))
    for found in chain(*walks):
        module = import_module(found.name)
        for _, kind in inspect.getmembers(module, inspect.isclass):
            is_message = issubclass(kind, Message) and kind.__struct_fields__
            if kind.__module__ == found.name and (is_message or is_serving(kind)):
                own = folders.setdefault(folder_of(kind), Declarations(folder_of(kind)))
                (own.record if is_message else own.add_requests)(kind)
    return {folder / "messages.d.ts": own.text() for folder, own in folders.items()}


if __name__ == "__main__":
    declared = declarations()
    for stale in APP.parent.rglob("messages.d.ts"):
        stale.unlink()
    for path, text in declared.items():
        path.write_text(text, "utf-8")
