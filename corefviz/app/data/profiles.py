"""The systems' profiles, for the screen."""

from corefviz.metrics.schemes import scheme_notes
from corefviz.model import Singletons
from corefviz.state.inputs import Checked
from corefviz.web.messages import Message


class ProfileRow(Message):
    name: str
    documents: int
    mentions: int
    singleton_share: float
    remarks: list[str]


class ProfilesScreen(Message):
    systems: list[ProfileRow]
    """Empty if there are fewer than two."""
    schemes: list[str]
    legend: str = ""


def profiles_screen(checked: Checked, singletons: Singletons) -> ProfilesScreen:
    schemes = scheme_notes(checked.alignment, singletons) if checked.alignment else []
    if not (profiles := checked.profiles):
        return ProfilesScreen([], schemes)
    from corefviz.ensemble.profiles import ADVICE

    rows = [
        ProfileRow(each.name, each.documents, each.mentions, each.singleton_share, each.remarks)
        for each in profiles
    ]
    return ProfilesScreen(rows, schemes, f"Singletons are a share of the entities. {ADVICE}")
