import re

import pytest

import corefviz
from tests.data import REPOSITORY

PAGES = [*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")]
REFERENCE = (REPOSITORY / "docs" / "reference.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", REFERENCE, re.DOTALL)
PRINTED = ["tag-ranker", "1.0", "shy", "antecedent"]


@pytest.mark.parametrize(
    ("printed", "example"),
    list(zip(PRINTED, EXAMPLES, strict=True)),
    ids=PRINTED,
)
def test_the_examples_in_the_reference_run(printed, example, capsys):
    exec(example, {})
    assert printed in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
def test_the_examples_of_editing_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (REPOSITORY / "docs" / "entities.md").read_text("utf-8")
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, {})
    assert "5 answers" in capsys.readouterr().out


def test_the_reference_names_every_public_call():
    names = set(corefviz.__all__) - {"__version__"}
    assert names <= set(re.findall(r"`(\w+)`", REFERENCE))


def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links():
    """Each link of the pages, and each mention of a page in the code: file, target and anchor."""
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
            yield page, page.parent / (path or page.name), anchor
    for pattern in ("corefviz/**/*.py", "corefviz/**/*.js", "benchmarks/*.py", "notebooks/*.ipynb"):
        for file in REPOSITORY.glob(pattern):
            text = file.read_text("utf-8")
            for path, anchor in re.findall(r"\b(docs/[\w-]+\.md)(?:#([\w-]+))?", text):
                yield file, REPOSITORY / path, anchor


def test_the_links_lead_somewhere():
    broken = [
        f"{file.name}: {target.name}#{anchor}"
        for file, target, anchor in links()
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert not broken


def test_every_page_and_picture_is_linked():
    linked = {target for file, target, _ in links() if file != target}
    assert {*REPOSITORY.glob("docs/*.md"), *REPOSITORY.glob("docs/images/*")} <= linked
