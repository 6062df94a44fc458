// What the page says of its line to the kernel.

import { html } from "../../web/dom.js";

/** @import { LineState } from "./connection.js" */

const KEPT = "Nothing is lost, and your choices take effect once the connection is back.";
const START_AGAIN = "start it again and open the address that it prints.";
const LABELS = "Saved answers are safe in their store.";

/**
 * @param {LineState} state
 * @param {boolean} isServed By `corefviz serve`, and not in a notebook.
 */
export function connectionBanner(state, isServed) {
  if (state === "fine") return null;
  const otherwise = isServed
    ? `If corefviz has been stopped, ${START_AGAIN}`
    : "If Jupyter has been stopped, start it and run this cell again.";
  const wayBack = isServed
    ? "Reopen it to go on with your files and choices."
    : `Run this cell again to reopen the dashboard. ${LABELS}`;
  const [role, title, text] = {
    busy: ["status", "The kernel is busy.", "Your choices take effect once it is free."],
    cut: ["status", "Reconnecting…", KEPT],
    unreachable: ["alert", "Still reconnecting…", `If the connection is down, wait. ${otherwise}`],
    ended: ["alert", "The dashboard's kernel has ended.", wayBack],
    stopped: ["alert", "corefviz has stopped.", `To go on, ${START_AGAIN} ${LABELS}`],
    restarted: ["alert", "corefviz has been restarted.", `Reopen it to begin afresh. ${LABELS}`],
  }[state];
  const reopen = { class: "cv-main", click: () => location.reload() };
  return html(
    "div",
    { class: "cv-toast cv-connection", role, "data-state": state },
    html("p", {}, html("b", {}, title), " ", text),
    isServed && ["ended", "restarted"].includes(state) && html("button", reopen, "Reopen"),
  );
}
