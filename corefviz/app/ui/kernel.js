// One component's line to the kernel, typed by its folder's messages.d.ts.

/** @import { Channel } from "./channel.js" */

/**
 * @template {Record<string, [details: Record<string, unknown>, reply: unknown]>} Requests
 * @template Screen
 */
export class Kernel {
  /**
   * @param {Channel} channel
   * @param {string} component
   */
  constructor(channel, component) {
    this.channel = channel;
    this.component = component;
  }

  /** @returns {Screen} */
  get screen() {
    return this.channel.components[this.component].screen;
  }

  /**
   * Call `show` with the screen now, and whenever it changes.
   * @param {(screen: Screen) => void} show
   */
  watch(show) {
    const watcher = () => {
      try {
        show(this.screen);
      } catch (error) {
        this.channel.complain(`corefviz could not draw this (${error})`);
        reportError(error);
      }
    };
    this.channel.components[this.component].watchers.push(watcher);
    watcher();
  }

  /**
   * It gives undefined if it has failed, or if a later request has taken its place.
   * @template {keyof Requests & string} Name
   * @param {Name} name
   * @param {Requests[Name][0]} details
   * @param {(message: string) => void} [failed] If the error has a place of its own to be shown.
   * @returns {Promise<Requests[Name][1] | undefined>}
   */
  async ask(name, details, failed = this.channel.complain) {
    const { value, error } = await this.channel.request(this.component, name, { ...details });
    if (error) failed(error);
    return value;
  }
}
