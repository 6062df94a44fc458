// Keeps watch on the line to the kernel.

/** @import { Channel } from "./channel.js" */

const PING_MS = 3000;

export class Connection {
  /** @param {Channel} channel */
  constructor(channel) {
    channel.catchUp();
    this.timer = window.setInterval(() => channel.ping(), PING_MS);
  }

  close() {
    clearInterval(this.timer);
  }
}
