"""Reloads, cuts and ends. The tests share a server and a page, and each goes on from the last."""

import signal
import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

import psutil
import pytest

from tests.browser import drivers
from tests.browser.data_screen import type_in
from tests.browser.learn_screen import expect
from tests.browser.line import Line, status
from tests.browser.screen import position

TEXTS = """# one
[Ann|{}] met [Bo|{}], and [she|{}] left [him|{}].
# two
[It|1] sank, [it|1] did.
"""
SYSTEMS = {"a": "1212", "b": "1221", "uploaded": "1211"}


@pytest.fixture(scope="module")
def site(tmp_path_factory, new_page):
    folder = tmp_path_factory.mktemp("line")
    for name, entities in SYSTEMS.items():
        (folder / f"{name}.txt").write_text(TEXTS.format(*entities))
    with (
        (folder / "stderr").open("w") as stderr,
        drivers.served("a.txt", "b.txt", folder=folder, stderr=stderr) as url,
        closing(Line(url)) as line,
    ):
        [server] = (p for p in psutil.Process().children() if "a.txt" in p.cmdline())
        drivers.open_dashboard(page := new_page(), line.url)
        yield SimpleNamespace(folder=folder, url=url, line=line, server=server, page=page)


def kernel_of(page):
    return parse_qs(urlsplit(page.url).query)["kernel"][0]


def is_running(site, kernel):
    return status(site.url, f"/api/kernels/{kernel}?{urlsplit(site.url).query}") == 200


def say_goodbye_and_hang_up(site):
    """As a closing tab may: on a connection that it has used, and before there is a reply."""
    url = urlsplit(site.url)
    lines = [f"POST /voila/api/shutdown/{uuid4()}?{url.query} HTTP/1.1", f"Host: {url.netloc}"]
    goodbye = "\r\n".join([*lines, "", ""]).encode()
    with socket.create_connection((url.hostname, url.port)) as line:
        line.sendall(goodbye)
        assert line.recv(4096).startswith(b"HTTP/1.1 204")
        # Suspended, so that it finds the request and the end together.
        site.server.suspend()
        line.sendall(goodbye)
    site.server.resume()


def banner(page, role):
    return page.get_by_role(role).and_(page.locator(".cv-connection"))


def expect_the_work(page):
    drivers.settle(page)
    expect(page.locator(".cv-system span")).to_have_text(list(SYSTEMS))
    expect(page.get_by_label("Metric", exact=True)).to_have_value("bcub")
    assert position(page) == 0


def test_a_reload_keeps_the_upload_the_choices_and_the_step(site):
    page, kernel = site.page, kernel_of(site.page)
    drivers.open_tab(page, "Data")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(site.folder / "uploaded.txt")
    drivers.open_tab(page, "Merge")
    expect(page.locator(".cv-system")).to_have_count(3)
    drivers.choose(page, "Method", "paper")
    drivers.choose(page, "Metric", "bcub")
    page.get_by_role("button", name="To the start").click()
    page.reload()
    expect_the_work(page)
    assert kernel_of(page) == kernel


def test_a_duplicate_shows_the_same_work_and_may_be_closed(site):
    with site.page.expect_popup() as opened:
        site.page.evaluate("void open(location)")
    expect(opened.value.locator(".cv-system span")).to_have_text(list(SYSTEMS))
    opened.value.close(run_before_unload=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "document", "word"), [("cut", "two", "sank"), ("stall", "one", "Ann")]
)
def test_a_choice_made_while_the_line_is_down_takes_effect(site, fault, document, word):
    page = site.page
    getattr(site.line, fault)()
    page.get_by_label("Document", exact=True).select_option(document)
    expect(banner(page, "status")).to_contain_text("Reconnecting")
    notice, text = (page.locator(part).bounding_box() for part in (".cv-connection", ".cv-text"))
    assert notice["y"] + notice["height"] <= text["y"]
    site.line.mend()
    expect(page.locator(".cv-text")).to_contain_text(word)
    expect(page.locator(".cv-connection")).to_have_count(0)


def test_a_killed_kernel_is_told_of_and_a_new_one_has_the_work(site):
    page, ended = site.page, kernel_of(site.page)
    page.get_by_role("button", name="To the start").click()
    [kernel] = site.server.children()
    kernel.kill()
    with page.expect_navigation():
        banner(page, "alert").get_by_role("button", name="Reopen").click()
    expect_the_work(page)
    assert kernel_of(page) != ended


@pytest.mark.slow
def test_a_closed_tab_frees_its_kernel_and_a_new_tab_starts_afresh(site, new_page):
    drivers.open_dashboard(page := new_page(), site.url)
    expect(page.locator(".cv-system span")).to_have_text(["a", "b"])
    kernel = kernel_of(page)
    assert is_running(site, kernel)
    page.close(run_before_unload=True)
    drivers.wait_until(lambda: not is_running(site, kernel))
    assert is_running(site, kernel_of(site.page))


def test_a_stopped_server_is_told_of_and_has_printed_no_traceback(site):
    token = urlsplit(site.url).query
    say_goodbye_and_hang_up(site)
    for path in ("/favicon.ico", "/voila/files/x", "/voila/static/x", "/voila/labextensions/x"):
        assert status(site.url, f"{path}?{token}") in (302, 403, 404)
    assert status(site.url, f"/?{token}", Host="example.org") == 403
    assert status(site.url, "/login") == 200
    site.server.send_signal(signal.SIGINT)
    expect(banner(site.page, "alert")).to_contain_text("corefviz has stopped")
    site.server.wait()
    printed = (site.folder / "stderr").read_text()
    assert printed.startswith("The dashboard is at")
    assert "Traceback" not in printed


def test_after_a_restart_the_page_says_so_and_takes_the_new_address(site):
    page, port = site.page, urlsplit(site.url).port
    with drivers.served("a.txt", "b.txt", "--port", port, folder=site.folder) as url:
        page.get_by_role("button", name="Reopen").click()
        expect(page.get_by_role("heading")).to_have_text("Open the address that corefviz printed")
        type_in(page, "The printed address", site.url)
        expect(page.get_by_role("alert")).to_contain_text("not the token of this corefviz")
        type_in(page, "The printed address", url)
        drivers.settle(page)
        expect(page.locator(".cv-system span")).to_have_text(["a", "b"])
