// The only module that talks to the kernel. A page without one can stand in for its `Model`.

/** @import { Model } from "./stepper/types.js" */

export class Kernel {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.waiting = /** @type {Map<string, (answer: any) => void>} */ (new Map());
    this.listeners = /** @type {[string, (...details: any[]) => void][]} */ ([]);
    this.listen("msg:custom", ({ id, answer }, buffers) => {
      this.waiting.get(id)?.(buffers?.[0] ?? answer);
      this.waiting.delete(id);
    });
  }

  /**
   * @param {string} event
   * @param {(...details: any[]) => void} listener
   */
  listen(event, listener) {
    this.listeners.push([event, listener]);
    this.model.on(event, listener);
  }

  /**
   * Call `show` with a screen now, and whenever it changes.
   * @param {string} trait
   * @param {(screen: any) => void} show
   */
  watch(trait, show) {
    const read = () => show(JSON.parse(this.model.get(trait)));
    this.listen(`change:${trait}`, read);
    read();
  }

  /**
   * @param {string} name A handler of shell.py.
   * @param {object} [details]
   * @param {ArrayBuffer[]} [buffers]
   */
  tell(name, details = {}, buffers = []) {
    this.model.send({ name, details }, undefined, buffers);
  }

  /**
   * @param {string} name
   * @param {object} [details]
   * @param {ArrayBuffer[]} [buffers]
   * @returns {Promise<any>}
   */
  ask(name, details = {}, buffers = []) {
    // Every view of a widget hears every answer, so a counter would not do.
    const id = String(Math.random());
    return new Promise((resolve) => {
      this.waiting.set(id, resolve);
      this.model.send({ name, details, id }, undefined, buffers);
    });
  }

  close() {
    for (const [event, listener] of this.listeners) this.model.off(event, listener);
  }
}
