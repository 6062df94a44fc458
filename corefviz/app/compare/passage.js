// The text around an error, with all of the error's mentions marked.

import { fill, html } from "../../web/dom.js";
import { spacing } from "../../web/wording.js";

/** @import { ExamplePassage } from "./messages.js" */

/**
 * @param {HTMLElement} box
 * @param {ExamplePassage} passage
 * @param {readonly string[]} palette
 */
export function showPassage(box, { words, spaced, marks, focus, isCut }, palette) {
  const spaces = spaced ?? spacing(words, []);
  // Of nested mentions, the inner one comes later, and so keeps its words.
  const owners = words.map(() => -1);
  marks.forEach(([first, last], mark) => {
    owners.fill(mark, first, last + 1);
  });
  fill(box, isCut[0] && "… ").hidden = false;
  let [run, focused] = [box, box];
  words.forEach((word, k) => {
    const isNew = owners[k] !== owners[k - 1];
    if (k && spaces[k]) (isNew ? box : run).append(" ");
    if (isNew && owners[k] < 0) run = box;
    else if (isNew) {
      const colour = palette[marks[owners[k]][2] % palette.length];
      run = box.appendChild(html("mark", { style: `--cv-entity: ${colour}` }));
    }
    run.append(word);
    if (k === focus) focused = run;
  });
  if (isCut[1]) box.append(" …");
  box.scrollTop = focused.offsetTop - box.clientHeight / 3;
  box.scrollIntoView({ block: "nearest" });
}
