"""The widget in JupyterLab on a laptop, from the first cell to a notebook without a kernel."""

import json

from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser import drivers

CODE = """import corefviz
from corefviz.datasets.demo import unequal_demo
view = corefviz.dashboard(unequal_demo().systems, key=unequal_demo().key, method="paper")
view"""
_RUN = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const reply = await kernel.requestExecute({ code }).done;
  return reply.content.evalue ?? reply.content.status;
}"""
_FITS = "(each) => each.scrollHeight <= each.clientHeight + 1"


def test_the_widget_is_at_home_in_a_notebook(new_page, tmp_path):
    file = tmp_path / "test.ipynb"

    def saved_still():
        page.keyboard.press("Control+s")
        page.wait_for_timeout(300)
        outputs = json.loads(file.read_text("utf-8") or "{}").get("cells", [{}])[0].get("outputs")
        return "".join(outputs[-1]["data"]["text/plain"]) if outputs else ""

    def holds(claim):
        drivers.wait_until(lambda: page.evaluate(_RUN, f"assert {claim}") == "ok")

    with drivers.jupyterlab(tmp_path, CODE) as url:
        drivers.open_dashboard(page := new_page(), url)
        app = page.locator(".cv-app")
        app.evaluate("(app) => { app.style.width = '934px'; }")
        assert page.evaluate(_RUN, "view.document = 'fiction-piano'; view.step = 5") == "ok"
        expect(page.locator(".cv-status")).to_contain_text("Merge 5 of")
        expect(page.get_by_label("Document", exact=True).locator("option:checked")).to_have_text(
            "fiction-piano"
        )
        pane, last = (
            each.bounding_box()
            for each in (page.locator(".cv-vote"), page.locator(".cv-vote .cv-value").nth(3))
        )
        assert last["y"] + last["height"] < pane["y"] + pane["height"] - 30
        page.get_by_label("Step forward").first.click()
        holds("view.step == 6")
        drivers.choose(page, "Metric", "muc")
        holds("view.settings['metric'] == 'muc'")

        drivers.open_tab(page, "Teach")
        (mention := page.locator(".cv-token").first).click()
        expect(mention).to_have_attribute("aria-pressed", "true")
        page.keyboard.press("Escape")
        expect(mention).to_have_attribute("aria-pressed", "false")
        assert page.locator(".cv-explainer").evaluate(_FITS)
        assert (
            len({card.bounding_box()["y"] for card in page.locator(".cv-metric-card").all()}) == 1
        )

        still = page.get_by_alt_text("fiction-piano")
        expect(still).to_have_count(1)
        expect(still).to_be_hidden()
        expect(app).to_be_focused()
        drivers.wait_until(lambda: "by MUC" in saved_still())
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.reload()
        expect(still).to_be_visible(timeout=drivers.STARTUP_MS)
        expect(page.get_by_text("MELA on “fiction-piano”: ensemble")).to_be_visible()
        expect(page.get_by_text("model not found")).to_be_hidden()
    converted, _ = HTMLExporter().from_filename(str(file))
    assert "D:\xa0mention-ranker" in converted
    assert 'alt="fiction-piano"' in converted
