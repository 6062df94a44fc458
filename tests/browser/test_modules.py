"""All of ES module syntax, through the loader that stands in for a build step."""

from corefviz.web.assets import page_script, widget_script

FILES = {
    "main.js": """/** @import { Gone } from "./types.js" */
// import { old } from "./old.js";
import fallback, { name as first } from "./one/a.js";
import * as two from './two/b.js';
import "./two/effect.js";
import {
  renamed,
} from "./two/b.js";
const name = "own";
const late = await import("./one/late.js");
export const path = "./not-a-module.js";
self.all = [fallback, first, two.name, two.extra, renamed, name, late.name, self.effect];
""",
    "one/a.js": 'export const name = "a";\nexport default "</script>";',
    "one/late.js": 'export const name = "late", extra = "star";',
    "two/b.js": 'export { name as renamed } from "../one/a.js";\n'
    'export * from "../one/late.js";\nexport const name = "b";',
    "two/effect.js": 'self.effect = "ran";',
}


def test_folders_and_every_kind_of_import_work(tmp_path, new_page):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    code = page_script(tmp_path / "main.js")
    (tmp_path / "page.html").write_text(f'<script type="module">{code}</script>')
    (page := new_page()).goto((tmp_path / "page.html").as_uri())
    found = page.wait_for_function("self.all").json_value()
    assert found == ["</script>", "a", "b", "star", "a", "own", "late", "ran"]


def test_a_widget_loads_its_modules_only_when_it_is_rendered(browser, tmp_path):
    (tmp_path / "entry.js").write_text("export default ([a]) => ({ render: (b) => a + b });")
    (tmp_path / "tab.js").write_text("window.isLoaded = true; export default 1;")
    with browser.new_page() as page:
        found = page.evaluate(
            """async (script) => {
              const blob = new Blob([script], { type: "text/javascript" });
              const widget = (await import(URL.createObjectURL(blob))).default;
              return ["isLoaded" in window, await widget.render(2), "isLoaded" in window];
            }""",
            widget_script(tmp_path / "entry.js", [tmp_path / "tab.js"]),
        )
    assert found == [False, 3, True]
