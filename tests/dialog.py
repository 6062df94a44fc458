"""Speaking to a dashboard's Export dialog as the browser does."""

import json
from base64 import b64decode
from queue import SimpleQueue

import corefviz
from tests.browser.drivers import STARTUP_MS, wait_until

VIEW = {"tab": "Merge", "step": 3, "section": "Methods", "links": 0, "series": ""}


class Dialog:
    def __init__(self, *systems, **options):
        self.widget, self.answers = corefviz.dashboard(*systems, **options), SimpleQueue()
        self.widget.send = lambda message, buffers=(): self.answers.put((message, buffers))

    def ask(self, request, /, *buffers, **details):
        self.widget._receive(None, {"name": request, "details": details, "id": ""}, buffers)
        message, buffers = self.answers.get(timeout=STARTUP_MS / 1000)
        return buffers[0] if buffers else message["answer"]

    def screen(self, name, until=lambda _: True):
        wait_until(lambda: until(json.loads(getattr(self.widget, name))))
        return json.loads(getattr(self.widget, name))

    def choose(self, **changes):
        edition = self.screen("_screen")["menu"]["edition"]
        self.ask("choose", request="", edition=edition, changes=changes)

    def upload(self, name, content):
        parcel = {"name": name, "isFolder": False, "files": [[name, len(content)]]}
        self.ask("chunk", content, task=self.ask("begin_upload", parcels=[parcel]))

    def open(self, threshold=None, entry=None, form=None, **view):
        """Returns the offers, by name."""
        page = {
            "view": VIEW | view,
            "threshold": self.widget._threshold if threshold is None else threshold,
            "lastStep": 5,
            "form": form or self.screen("_learning")["form"],
            "entry": entry,
        }
        offers = self.ask("export_begin", visit="", page=page)["offers"]
        self.offers = {offer["name"]: offer for offer in offers}
        return self.offers

    def make(self, name, kind, **options):
        fields = (f for f in self.offers[name]["fields"] if kind in (f["kinds"] or [kind]))
        options = {field["name"]: field["value"] for field in fields} | options
        made = self.ask("export_make", visit="", name=name, kind=kind, options=options)
        return made | {"content": b64decode(made.get("content", ""))}

    def save(self, **page):
        self.open(**page)
        return self.make("state", "json")["content"]

    def reopen(self, content, name="s.json"):
        """Returns the refusal, if any."""
        return self.ask("state_chunk", content, start=0, size=len(content), name=name).get("error")
