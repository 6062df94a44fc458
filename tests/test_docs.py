import re

import pytest

from tests.data import REPOSITORY

REFERENCE = (REPOSITORY / "docs" / "reference.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", REFERENCE, re.DOTALL)


@pytest.mark.parametrize(
    ("number", "printed"), [(0, "tag-ranker"), (1, "1.0"), (2, "antecedent"), (3, "shy")]
)
def test_the_examples_in_the_reference_run(number, printed, capsys):
    exec(EXAMPLES[number], {})
    assert printed in capsys.readouterr().out


def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_links_between_pages_lead_somewhere():
    broken = []
    for page in [REPOSITORY / "README.md", *(REPOSITORY / "docs").glob("*.md")]:
        prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\(([\w./-]+\.md|)(?:#([\w-]+))?\)", prose):
            target = page.parent / (path or page.name)
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken
