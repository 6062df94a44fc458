// Keeps a notebook widget's `step` and the stepper on screen the same.

/** @import { Model } from "./channel.js" */
/** @import { Host } from "./host.js" */

/** A step never waits for the kernel, which hears of it once the stepper has come to rest. */
const REST_MS = 60;

/**
 * @param {Model} model
 * @param {Host} host
 * @param {AbortSignal} closed
 */
export function linkStep(model, host, closed) {
  let [timer, following] = [0, 0];
  const tell = () => {
    const step = host.stepper?.position ?? null;
    if (closed.aborted || following || host.busy.size || step === model.get("step")) return;
    model.set("step", step);
    model.save_changes();
  };
  const tellSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(tell, REST_MS);
  };
  const watch = () => {
    if (host.stepper) host.stepper.drawn = tellSoon;
    tellSoon();
  };
  const follow = async () => {
    following += 1;
    await host.settled();
    following -= 1;
    const step = model.get("step");
    if (step !== null && step !== host.stepper?.position) host.stepper?.seek(step);
  };
  host.stepperObservers.push(watch);
  model.on("change:step", follow);
  closed.addEventListener("abort", () => model.off("change:step", follow));
  watch();
  follow();
}
