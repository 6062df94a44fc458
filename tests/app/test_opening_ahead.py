"""What a served kernel does before its page is asked for."""

import pytest

from corefviz.app.server import launch
from corefviz.app.server.request import ServeRequest
from tests.app.client import Client


@pytest.mark.parametrize("is_edited", [False, True])
def test_files_are_read_again_only_if_they_have_changed(is_edited, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {"VOILA_KERNEL_ID": "k", "COREFVIZ_SCRATCH": str(tmp_path)})
    (tmp_path / "b").mkdir()
    for name in ("a.txt", "b/b.txt"):
        (tmp_path / name).write_text("# story\n[Ann] sang.\n")
    (request := ServeRequest(["a.txt", "b"], None)).leave()
    launch.open_ahead(request)
    [(_, ahead)] = launch._opened_ahead
    if is_edited:
        (tmp_path / "b/b.txt").write_text("# story\n[Ann] [sang].\n")
    client = Client(widget := launch.requested_dashboard())
    assert (client.shell is ahead) != is_edited
    assert len(client.merged()["trace"]["mentions"]) == 1 + is_edited
    widget.close()
