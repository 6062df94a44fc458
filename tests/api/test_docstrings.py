"""Every public call explains itself, with an example that runs."""

import doctest
import hashlib
import inspect
import re
import shutil
from pathlib import Path

import pytest

import corefviz
from corefviz.datasets.corpora import CORPORA
from corefviz.ensemble.settings import SETTING_NAMES
from tests.data import SAMPLES

NAMES = [name for name in corefviz.__all__ if name != "__version__"]
FILES = {
    "curves.csv": "curves-1.csv",
    "texts.txt": "labelled-1.txt",
    "labels.sqlite": "labelled-1.sqlite",
    "review.sqlite": "reviewed-2.sqlite",
    "my-copy/story.conll": "labelled-1.txt",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds the files that examples name. LitBank shrinks to one of them."""
    (tmp_path / "my-copy").mkdir()
    for name, sample in FILES.items():
        shutil.copy(SAMPLES / sample, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFVIZ_DATA", str(tmp_path / "cache"))
    checksum = hashlib.sha256(Path("my-copy/story.conll").read_bytes()).hexdigest()
    monkeypatch.setitem(vars(CORPORA["litbank"]), "checksums", {"story.conll": checksum})


@pytest.mark.parametrize("name", NAMES)
def test_the_docstring_has_each_parameter_the_result_and_an_example(name):
    call = getattr(corefviz, name)
    _, *parts = re.split(r"^(Args|Returns|Example):\n", inspect.getdoc(call), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    is_exception = inspect.isclass(call) and issubclass(call, Exception)
    parameters = [] if is_exception else list(inspect.signature(inspect.unwrap(call)).parameters)
    assert re.findall(r"^    \**(\w+): \S", sections.get("Args", ""), re.MULTILINE) == parameters
    assert inspect.isclass(call) or sections["Returns"].strip()
    assert f"corefviz.{name}" in sections["Example"]


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("name", NAMES)
def test_the_example_runs(name):
    text = inspect.getdoc(getattr(corefviz, name))
    example = doctest.DocTestParser().get_doctest(text, {"corefviz": corefviz}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    assert attempted > failed == 0


@pytest.mark.parametrize("name", NAMES)
def test_help_shows_every_parameter_and_no_long_type(name):
    if inspect.isfunction(call := getattr(corefviz, name)):
        parameters = inspect.signature(call).parameters.values()
        assert [p for p in parameters if p.kind == p.VAR_KEYWORD or len(str(p)) > 70] == []


@pytest.mark.parametrize("name", ["merge", "trace", "merge_table", "plot_scores", "dashboard"])
def test_each_call_takes_every_setting_and_names_itself_in_a_typo(name):
    call = getattr(corefviz, name)
    assert set(SETTING_NAMES) < set(inspect.signature(call).parameters)
    with pytest.raises(TypeError, match=rf"^{name}\(\) got an unexpected .* 'treshold'"):
        call([], treshold=1)


@pytest.mark.parametrize("name", ["merge", "trace"])
def test_a_warning_points_at_the_callers_line(name):
    linked = [[(0, 0), (2, 2)]]
    with pytest.warns(corefviz.CorefWarning, match="no use for") as caught:
        getattr(corefviz, name)([linked, linked], method="auto", up=3, metric=None)
    assert [warning.filename for warning in caught] == [__file__]
