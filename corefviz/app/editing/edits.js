// Sends edits to the store, and says what came of each.

import { fill, html, retext } from "../../web/dom.js";
import { tabIdentity } from "../ui/answering/keys.js";
import { answerInBrief } from "../ui/answering/quotes.js";

/** @import { Storing } from "../ui/answering/storing.js" */
/** @import { Move } from "../ui/answering/keys.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { EditingRequests, EditResult } from "./messages.js" */

/** @typedef {Omit<EditingRequests["edit"][0], "tab" | "document">} Edit */

/** Those of the gestures that no question uses. */
export const EDITING_KEYS = [..."rw ", "delete", "shift+u", "ctrl+z", "ctrl+y", "shift+ctrl+z"];

export class Edits {
  /**
   * @param {Pick<Kernel<EditingRequests, unknown>, "ask">} kernel
   * @param {Storing} storing
   * @param {() => unknown} catchUp Brings on screen what the requests before it did.
   */
  constructor(kernel, { line, saved }, catchUp) {
    this.kernel = kernel;
    this.line = line;
    this.saved = saved;
    this.catchUp = catchUp;
    /** @type {Move[]} */
    this.history = [
      { keys: ["u", "ctrl+z"], act: () => this.travel("undoEdit", "Undid"), button: ["U", "Undo"] },
      {
        keys: ["shift+u", "ctrl+y", "shift+ctrl+z"],
        act: () => this.travel("redoEdit", "Redid"),
        button: ["⇧U", "Redo"],
      },
    ];
  }

  /** @param {string} error */
  refuse = (error) => this.line.interrupt(error.replace(/^\p{Ll}+ /u, capitalised));

  /**
   * @param {string} document
   * @param {Edit} edit
   * @param {string} done What to say of it.
   * @returns {Promise<boolean>} Whether the entities are now as it asks.
   */
  async make(document, edit, done) {
    const details = { tab: tabIdentity(), document, ...edit };
    const result = await this.settled(this.kernel.ask("edit", details, this.refuse));
    if (result) this.tell([result.subject ? done : "That was so already."], result);
    return Boolean(result);
  }

  /**
   * @param {"undoEdit" | "redoEdit"} request
   * @param {string} verb
   */
  async travel(request, verb) {
    const result = await this.settled(
      this.kernel.ask(request, { tab: tabIdentity() }, this.refuse),
    );
    const subject = result?.subject ? answerInBrief(result.subject) : ["the last step"];
    if (result) this.tell([`${verb}: `, ...subject], result);
  }

  /** @param {Promise<EditResult | undefined>} reply */
  async settled(reply) {
    retext(this.saved, "");
    const [result] = await Promise.all([reply, this.catchUp()]);
    if (result?.subject) retext(this.saved, "✓ Saved");
    return result;
  }

  /**
   * @param {(string | HTMLElement)[]} done
   * @param {EditResult} result
   */
  tell(done, { replaced, replacedCount }) {
    const note = html(
      "span",
      { class: "cv-ed-replaced" },
      html("b", {}, " It replaces what you said earlier: "),
      ...replaced.map((each) => html("span", {}, ...answerInBrief(each))),
      replacedCount > replaced.length && `and ${replacedCount - replaced.length} more`,
    );
    this.line.say("");
    fill(this.line.message, ...done, replacedCount > 0 && note);
  }
}

/** @param {string} word */
function capitalised(word) {
  return word[0].toUpperCase() + word.slice(1);
}
