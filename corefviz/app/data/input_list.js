// The list of inputs: a name for each, which are systems, which is the key, and any saved model.

import { crossButton, selectField } from "../../web/controls.js";
import { html, retext, syncChildren } from "../../web/dom.js";
import { Draft } from "../ui/drafts.js";

/** @import { DataScreen, InputRow, ModelLine } from "./messages.js" */
/** @import { DataKernel } from "./tab.js" */

const SCOPES = {
  auto: "as the files' layout says",
  document: "each document",
  topic: "each topic",
  corpus: "the whole corpus",
};

export class InputList {
  /** @param {DataKernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.group = `cv-key-${Math.random()}`;
    this.rows = /** @type {Map<string, InputLine>} */ (new Map());
    this.body = html("tbody");
    this.noKey = this.keyButton(null);
    const heads = ["Name", "System", "Key", "From"].map((name) =>
      html("th", { scope: "col" }, name),
    );
    const removeAll = html(
      "button",
      { class: "cv-link", click: () => kernel.ask("removeAll", {}) },
      "Remove all",
    );
    this.scope = selectField("Scope", Object.entries(SCOPES), "auto", (scope) =>
      kernel.ask("chooseScope", { scope: /** @type {keyof typeof SCOPES} */ (scope) }),
    );
    this.scope.title = "How far an entity reaches";
    this.element = html(
      "div",
      { class: "cv-inputs" },
      html(
        "table",
        { "aria-label": "Inputs" },
        html("thead", {}, html("tr", {}, ...heads, html("td", {}, removeAll))),
        this.body,
        html(
          "tfoot",
          {},
          html(
            "tr",
            {},
            html("td", { colspan: 2 }, "No key"),
            html("td", {}, this.noKey),
            html("td", { colspan: 2, class: "cv-scope" }, this.scope),
          ),
        ),
      ),
    );
    this.noKey.ariaLabel = "No key";
  }

  /** @param {string | null} identity */
  keyButton(identity) {
    const change = () => this.kernel.ask("chooseKey", { identity });
    return html("input", { type: "radio", name: this.group, change });
  }

  /** @param {DataScreen} screen */
  show({ inputs, scope }) {
    /** @type {HTMLSelectElement} */ (this.scope.lastChild).value = scope;
    this.element.hidden = !inputs.length;
    this.rows = new Map(
      inputs.map((input) => {
        const { identity } = input;
        const row =
          this.rows.get(identity) ?? new InputLine(this.kernel, identity, this.keyButton(identity));
        row.show(input);
        return [identity, row];
      }),
    );
    syncChildren(
      this.body,
      [...this.rows.values()].map(({ element }) => element),
    );
    this.noKey.checked = !inputs.some(({ isKey }) => isKey);
  }
}

/** Kept from screen to screen, as someone may be typing in it. */
class InputLine {
  /**
   * @param {DataKernel} kernel
   * @param {string} identity
   * @param {HTMLInputElement} key
   */
  constructor(kernel, identity, key) {
    this.key = key;
    this.isTyping = false;
    const draft = new Draft(`name-${identity}`);
    const rename = (/** @type {string} */ name) => {
      draft.forget();
      kernel.ask("rename", { identity, name });
    };
    // A reload counts as leaving the field.
    if (draft.text) rename(draft.text);
    this.name = html("input", {
      type: "text",
      spellcheck: "false",
      input: () => {
        this.isTyping = true;
        draft.keep(this.name.value);
      },
      blur: () => Object.assign(this, { isTyping: false }),
      change: () => {
        this.isTyping = false;
        rename(this.name.value);
      },
    });
    this.system = html("input", {
      type: "checkbox",
      change: () => kernel.ask("setVoting", { identity, isSystem: this.system.checked }),
    });
    this.source = html("bdi");
    this.remove = crossButton("", () => kernel.ask("remove", { identity }));
    this.element = html(
      "tr",
      {},
      ...[this.name, this.system, key].map((control) => html("td", {}, control)),
      html("td", { class: "cv-from" }, this.source),
      html("td", {}, this.remove),
    );
  }

  /** @param {InputRow} input */
  show({ name, source, isSystem, isKey, isOurs, hasGold }) {
    if (!this.isTyping && this.name.value !== name) this.name.value = name;
    this.name.ariaLabel = `Name of ${name}`;
    Object.assign(this.system, { checked: isSystem, ariaLabel: `${name} is a system` });
    Object.assign(this.key, { checked: isKey, hidden: isOurs, ariaLabel: `${name} is the key` });
    this.remove.ariaLabel = this.remove.title = `Remove ${name}`;
    this.source.title = hasGold ? `${source}, with gold and predictions` : source;
    retext(this.source, this.source.title);
    this.element.classList.toggle("cv-is-key", isKey);
  }
}

export class ModelBar {
  text = html("span");

  /** @param {DataKernel} kernel */
  constructor(kernel) {
    this.element = html(
      "div",
      { class: "cv-line cv-model", role: "group", "aria-label": "Saved model" },
      html("p", { role: "status" }, html("b", {}, "Model "), this.text),
      crossButton("Remove the model", () => kernel.ask("removeModel", {})),
    );
  }

  /** @param {ModelLine | null} model */
  show(model) {
    this.element.hidden = !model;
    if (!model) return;
    const { source, systems, problem } = model;
    this.element.classList.toggle("cv-unfit", Boolean(problem));
    retext(
      this.text,
      problem
        ? `${problem}. Add, rename or untick systems above.`
        : `${source}, fitted on ${systems.join(", ")}. Learned merges by it, and needs no key.`,
    );
  }
}
