"""Speaking to a dashboard's Export dialog as its page does."""

from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

from tests.app.data_client import DataClient


class ExportClient(DataClient):
    def open(self, tab=None, **views):
        """Returns the offers, by name. `views` are by tab, and hold what differs from at first."""
        first = self.screen("Shell")["opening"]
        views = {name: view | views.get(name, {}) for name, view in first["views"].items()}
        self.merged()
        page = {"tab": tab or first["tab"], "views": views}
        offers = self.ask("Export", "begin", opening="", page=page)
        self.offers = {offer["name"]: offer for offer in offers}
        return self.offers

    def make(self, name, kind, **options):
        fields = (f for f in self.offers[name]["fields"] if kind in (f["kinds"] or [kind]))
        options = {field["name"]: field["value"] for field in fields} | options
        made = self.ask("Export", "make", opening="", name=name, kind=kind, options=options)
        return made | made["recipe"] | {"content": b64decode(made["content"])}

    def save(self, tab=None, **views):
        self.open(tab, **views)
        return self.make("state", "json")["content"]

    def reopen(self, content, name="s.json"):
        """Says yes if it is asked."""
        with ThreadPoolExecutor(1) as pool:
            reply = pool.submit(self.send_state(content, name))
            if self.screen("Export", lambda question: question or reply.done()):
                self.ask("Export", "answer", isSure=True)
            reply.result()

    def send_state(self, content, name="s.json"):
        details = {"chunk": content, "start": 0, "size": len(content), "name": name}
        return self.send("Export", "receiveState", **details)
