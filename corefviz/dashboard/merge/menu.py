"""What the Merge tab's controls offer, and what is chosen in them."""

from corefviz.dashboard.ui.messages import Message
from corefviz.dashboard.ui.stepper.replay import Voter, voters_of
from corefviz.dashboard.workspace import Collection, Selection


class DocumentGroup(Message):
    title: str
    labels: tuple[str, ...]


class MergeMenu(Message):
    collections: list[DocumentGroup]
    collection: int
    document: str
    caption: str
    notes: tuple[str, ...]
    systems: list[Voter]
    settings: dict[str, str | float]


def merge_menu(collections: tuple[Collection, ...], selection: Selection) -> MergeMenu:
    collection = collections[selection.collection]
    alignment = collection.alignment
    return MergeMenu(
        collections=[DocumentGroup(each.title, each.labels) for each in collections],
        collection=selection.collection,
        document=alignment.find(selection.document or collection.labels[0]).labels[0],
        caption=collection.caption,
        notes=alignment.notes,
        systems=voters_of(alignment.system_names, selection.weights, selection.left_out),
        settings=dict(selection.settings),
    )
