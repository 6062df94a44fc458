"""Working the Data tab, and reading what it shows."""

from tests.browser.learn_screen import expect


def click(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def upload(page, files, button="Choose files"):
    with page.expect_file_chooser() as chooser:
        click(page, button)
    chooser.value.set_files(files)


def drop(page, *paths):
    """As the system's file manager would, so that folders can be opened too."""
    box, session = page.locator(".cv-drop").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        session.send("Input.dispatchDragEvent", {"type": kind, "data": data, **place})
    session.detach()


def type_in(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(str(text))
    field.press("Enter")


def paste(field, text):
    """With a click into the field, and then the clipboard."""
    field.page.context.grant_permissions(["clipboard-write", "clipboard-read"])
    field.click()
    field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def wait_for_status(page, words):
    expect(page.locator(".cv-next p")).to_contain_text(words)
    expect(page.locator(".cv-data")).to_have_attribute("aria-busy", "false")


def expect_read(page, *names):
    """Returns each row of the report's table, after its name."""
    expect(page.locator(".cv-read tbody b")).to_have_text(list(names))
    return page.locator(".cv-read tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].slice(1).map(cell => cell.textContent))"
    )
