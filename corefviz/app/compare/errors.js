// The counts of errors, and the examples behind the count that is picked.

import { fill, html } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";
import { counted, spacing } from "../../web/wording.js";
import { showPassage } from "./passage.js";
import { splitField } from "./pickers.js";

/** @import { ExamplePart, Conclusion } from "./messages.js" */
/** @import { ResultTable } from "../../web/table/messages.js" */
/** @import { SectionHost } from "./sections.js" */

const OPEN = "Open in the Merge tab";
const READ = "Read it in the text";
const PART_OWNERS = /** @type {Record<string, string>} */ ({ split: "Output", conflated: "Key" });

export class ErrorBrowser {
  title = html("h3");
  range = html("span", { class: "cv-aside", role: "status" });
  list = html("ol", { class: "cv-card-body cv-examples" });
  meaning = html("footer");
  groups = html("div", { class: "cv-buttons", role: "group", "aria-label": "Classes" });
  shown = { entry: 0, column: 0, page: 0 };

  /**
   * @param {SectionHost} host
   * @param {Conclusion} conclusion
   * @param {ResultTable} table
   */
  constructor(host, conclusion, table) {
    this.host = host;
    this.conclusion = conclusion;
    this.labels = table.columns.slice(1).map(({ label }) => label);
    const rows = table.groups.flat();
    const most = this.labels.map((_, k) => Math.max(1, ...rows.map((cells) => cells[k + 1].value)));
    this.grid = resultGrid(table, (row, [name, ...counts], entry) => {
      counts.forEach(({ text, value }, column) => {
        const cell = row.children[column + 1];
        const attributes = {
          class: "cv-error-count",
          style: `--cv-share: ${(100 * value) / most[column]}%`,
          "aria-label": `${this.labels[column]} of ${name.text}: ${text}`,
          click: () => this.load(entry, column, 0),
        };
        fill(cell, html("button", attributes, ...cell.childNodes));
      });
    });
    this.grid.classList.add("cv-error-counts");
    this.grid.style.setProperty("--cv-rows", String(rows.length + 1));
    this.turners = [-1, 1].map((step) => {
      const click = () => this.load(this.shown.entry, this.shown.column, this.shown.page + step);
      return html("button", { click }, step < 0 ? "Previous" : "Next");
    });
    const reload = () => this.load(this.shown.entry, this.shown.column, 0);
    const examples = html(
      "section",
      { class: "cv-card", "aria-label": "Examples" },
      html("header", {}, this.title, this.range, ...this.turners),
      html("div", { class: "cv-classes" }, splitField(host, reload, "nothing"), this.groups),
      this.list,
      this.meaning,
    );
    const notes = ["Click a count for its examples."];
    if (!host.study.isLone) notes.push("Bold is the fewest, leaving the oracle aside.");
    const counts = resultCard({ ...table, notes }, this.grid);
    this.element = html("div", { class: "cv-cards" }, counts, examples);
    const { entry, mistake, page } = host.view;
    const place = conclusion.entries.findIndex(({ name }) => name === entry);
    this.load(place < 0 ? conclusion.contender : place, conclusion.mistakes.indexOf(mistake), page);
  }

  /**
   * @param {number} entry
   * @param {number} column
   * @param {number} page
   */
  async load(entry, column, page) {
    const kind = this.conclusion.mistakes[column];
    const { name } = this.conclusion.entries[entry];
    const { kernel, study, view } = this.host;
    const { splitting, group } = view;
    const details = { study: study.identity, entry: name, kind, page, splitting, group };
    const answer = await kernel.ask("examples", details);
    if (!answer) return;
    const { first, total, examples, meaning } = answer;
    this.shown = { entry, column, page: answer.page };
    Object.assign(view, { entry: name, mistake: kind, page: answer.page, group: answer.group });
    this.showGroups(answer.groups);
    this.grid.querySelectorAll("button").forEach((button, place) => {
      button.ariaPressed = String(place === entry * this.labels.length + column);
    });
    fill(this.title, this.labels[column], " ", html("small", {}, name));
    const last = first + examples.length;
    fill(this.range, total ? `${first + 1}–${last} of ${total.toLocaleString("en")}` : "None");
    const hadFocus = this.element.matches(":focus-within");
    this.turners[0].disabled = !answer.page;
    this.turners[1].disabled = last >= total;
    if (hadFocus && this.turners.some((turner) => turner.matches(":focus:disabled"))) {
      this.turners.find((turner) => !turner.disabled)?.focus();
    }
    fill(this.meaning, meaning);
    const items = examples.map(({ document, isRightToLeft, parts, partCount, spans }, place) => {
      const dir = isRightToLeft ? "rtl" : undefined;
      const box = html("div", { class: "cv-example-passage", dir, tabindex: 0, hidden: true });
      const read = async (/** @type {number} */ part) => {
        const whose = { study: study.identity, entry: name, kind, splitting, group: answer.group };
        const passage = await kernel.ask("passage", { ...whose, example: first + place, part });
        if (passage) showPassage(box, passage, study.palette);
      };
      // The Merge tab scrolls to the first span.
      const jump = (/** @type {number} */ part) => {
        const marked = [spans[part], ...spans.toSpliced(part, 1)];
        this.host.jump({ entry: name, document, spans: marked, mistake: kind });
      };
      // Only an ensemble has a place in the Merge tab.
      const [open, title] = study.isLone ? [read, READ] : [jump, OPEN];
      const click = () => (box.hidden ? open(0) : box.toggleAttribute("hidden"));
      const unseen = partCount - parts.length;
      return html(
        "li",
        {},
        html("button", { class: "cv-plain", title, click }, document),
        ...parts.map((part, k) =>
          examplePart(
            part,
            dir,
            PART_OWNERS[kind] && `${PART_OWNERS[kind]} ${k + 1}`,
            this.host.study.palette[k],
            { title, click: () => open(k) },
          ),
        ),
        unseen > 0 && html("p", { class: "cv-aside" }, `and ${counted(unseen, "more part")}`),
        study.isLone && box,
      );
    });
    fill(this.list, ...items).scrollTop = 0;
  }

  /** @param {[name: string, count: number][]} groups */
  showGroups(groups) {
    const { view } = this.host;
    const hadFocus = this.groups.matches(":focus-within");
    const chips = groups.map(([name, count]) => {
      const isChosen = name === view.group;
      const click = () => {
        view.group = isChosen ? "" : name;
        this.load(this.shown.entry, this.shown.column, 0);
      };
      const size = html("small", {}, count.toLocaleString("en"));
      return html("button", { "aria-pressed": String(isChosen), click }, name, size);
    });
    fill(this.groups, ...chips);
    if (hadFocus) (chips.find((chip) => chip.ariaPressed === "true") ?? chips[0])?.focus();
  }
}

/**
 * @param {ExamplePart} part
 * @param {string | undefined} dir
 * @param {string | undefined} owner
 * @param {string} colour
 * @param {{title: string, click: () => void}} action
 */
export function examplePart(part, dir, owner, colour, { title, click }) {
  const { words, pieces, head, isCut, others, size } = part;
  const spaced = part.spaced ?? spacing(words, []);
  const space = (/** @type {number} */ k) => (k && spaced[k] ? " " : "");
  /** @type {(start: number, stop: number) => (string | HTMLElement)[]} */
  const run = (start, stop) =>
    words
      .slice(start, stop)
      .flatMap((word, k) => [
        k ? space(start + k) : "",
        start + k === head ? html("b", { class: "cv-head" }, word) : word,
      ]);
  const unseen = size - 1 - others.length;
  const rest = others.flatMap((other, k) => [k ? ", " : "with ", html("q", { dir }, other)]);
  // A real button would not wrap with the words around it.
  const keydown = (/** @type {KeyboardEvent} */ event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    click();
  };
  const marked = pieces.flatMap(([first, last], place) => {
    const next = pieces[place + 1]?.[0];
    const after = last + 1 < (next ?? words.length) && [
      space(last + 1),
      ...run(last + 1, next ?? words.length),
    ];
    const tabindex = place ? -1 : 0;
    const attributes = { role: "button", tabindex, title, click, keydown };
    return [
      place ? "" : space(first),
      html("mark", attributes, ...run(first, last + 1)),
      ...(next
        ? [html("span", { class: "cv-bridge" }, ...(after || []), space(next))]
        : after || []),
    ];
  });
  return html(
    "p",
    { style: `--cv-entity: ${colour}` },
    owner && html("b", {}, owner),
    html(
      "span",
      {},
      html("span", { dir }, isCut[0] && "… ", ...run(0, pieces[0][0]), ...marked, isCut[1] && " …"),
      others.length > 0 && html("small", {}, ...rest, unseen > 0 && ` and ${unseen} more`),
    ),
  );
}
