// The choices that the sections on scores, breakdowns and errors share.

import { selectField } from "../../web/controls.js";

/** @import { SectionHost } from "./sections.js" */

/**
 * @param {SectionHost} host
 * @param {() => void} changed
 */
export function baselineField({ study, view }, changed) {
  /** @type {[string, string][]} */
  const options = [["", "the best system"]];
  for (const name of study.baselines) options.push([name, name]);
  const chosen = study.baselines.includes(view.baseline) ? view.baseline : "";
  return selectField("Baseline", options, chosen, (baseline) => {
    view.baseline = baseline;
    changed();
  });
}

/**
 * @param {SectionHost} host
 * @param {() => void} changed
 */
export function metricField({ study, view }, changed) {
  return selectField("Metric", Object.entries(study.scores), view.metric, (metric) => {
    view.metric = metric;
    changed();
  });
}

/**
 * The splits that the files allow, and the one of a CSV file if that is in use.
 * @param {SectionHost} host
 * @param {() => void} changed
 * @param {string} [none] What to call no split at all, if that may be chosen.
 */
export function splitField({ study, view }, changed, none) {
  const own = view.splitting;
  const titles = { ...study.splits, ...(own.groups === null ? {} : { [own.by]: own.by }) };
  if (!Object.hasOwn(titles, own.by)) {
    view.splitting = { by: none ? "" : Object.keys(titles)[0], groups: null };
  }
  const options = Object.entries(none ? { "": none, ...titles } : titles);
  return selectField("Split by", options, view.splitting.by, (by) => {
    Object.assign(view, { splitting: by === own.by ? own : { by, groups: null }, group: "" });
    changed();
  });
}
