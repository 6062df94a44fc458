"""Opening a dashboard and adding inputs to it, without a browser."""

import corefviz
from corefviz.app.data.reading import read_inputs
from tests.app.client import Client


def parcel(name, size, kind="file"):
    return {"name": name, "kind": kind, "files": [(name, size)]}


def read_input(path):
    [only] = read_inputs(path)
    return only


class DataClient(Client):
    def __init__(self, *systems, **options):
        super().__init__(corefviz.dashboard(*systems, **options))

    def listed(self):
        """The Data tab's screen, once nothing is under way there."""
        return self.screen("Data", lambda screen: not (screen["tasks"] or screen["isChecking"]))

    def upload(self, contents, kind="file"):
        """`contents` are by file name."""
        parcels = [parcel(name, len(content), kind) for name, content in contents.items()]
        topic = self.ask("Data", "beginUpload", items=parcels)
        self.ask("Data", "receive", topic=topic, chunk=b"".join(contents.values()))
        return self.listed()

    def edit(self, request, input_name, **details):
        [identity] = (r["identity"] for r in self.listed()["inputs"] if r["name"] == input_name)
        self.ask("Data", request, identity=identity, **details)
        return self.listed()

    def compared(self):
        """The Compare tab's study, once it is over."""
        self.ask("Compare", "setOpen", isOpen=True)
        return self.screen("Compare", lambda s: s["study"]["status"] != "running")["study"]
