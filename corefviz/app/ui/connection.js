// Watches the connection to the kernel, restores it, and shows its state in a banner.

import { html } from "../../web/dom.js";

/** @import { Channel } from "./channel.js" */

/**
 * @typedef {"fine" | "busy" | "cut" | "unreachable" | "ended" | "stopped" | "restarted"} LineState
 *   A server that refuses connections is `unreachable`: it has died, or a tunnel to it has.
 *   From the last three there is no way back: the kernel has `ended`, or the whole server has
 *   `stopped`, and may have been `restarted` since.
 * @typedef {"idle" | "busy" | "missing" | "stranger" | "refused" | "silent"} Finding
 */

export const FINAL_STATES = ["ended", "stopped", "restarted"];
export const ROUND_MS = 2000;
const PROBE_MS = 3000;
const REFUSED_ROUNDS = 4;
const STALLED_ROUNDS = 4;
const STOPPING_ROUNDS = 15;
const MOST_PATIENCE = 32;
const ENDINGS = ["restarting", "autorestarting", "dead"];

export class Connection {
  state = /** @type {LineState} */ ("fine");
  /** The channel's count when the unanswered ping was sent. */
  pingedAt = /** @type {number | null} */ (null);
  /** Rounds in a row in which the server did not answer, and in which it refused. */
  misses = 0;
  refusals = 0;
  /** Rounds in which the server answered and the kernel did not, and how many are put up with. */
  stuck = 0;
  patience = 3;
  isOver = false;
  timer = /** @type {ReturnType<setTimeout> | undefined} */ (undefined);

  /**
   * @param {Channel} channel
   * @param {boolean} ownsKernel A notebook's kernel is left alone unless an answer is due.
   * @param {(state: LineState) => void} changed
   */
  constructor(channel, ownsKernel, changed) {
    this.channel = channel;
    this.ownsKernel = ownsKernel;
    this.changed = changed;
    /** JupyterLab's `IKernelConnection`. It is null if there is none, and other hosts hide it. */
    this.kernel = channel.model?.widget_manager?.kernel;
    this.kernel?.statusChanged?.connect(this.noteStatus);
    this.kernel?.connectionStatusChanged?.connect(this.noteConnection);
    channel.catchUp();
    this.pause();
  }

  /** @param {number} [milliseconds] */
  pause(milliseconds = ROUND_MS) {
    clearTimeout(this.timer);
    if (this.isOver) return;
    this.timer = setTimeout(() => this.round().finally(() => this.pause()), milliseconds);
  }

  get isConnected() {
    return this.kernel.connectionStatus === "connected";
  }

  get isSilent() {
    return this.pingedAt === this.channel.heard;
  }

  async round() {
    if (this.kernel === null || this.kernel?.isDisposed) return this.end();
    if (!this.kernel?.serverSettings) return this.ping();
    // In a notebook, nothing else would show that an idle line has stalled.
    const isWell = this.isConnected && this.pingedAt !== null && !this.isSilent;
    const finding = isWell ? "idle" : await this.probe();
    if (this.isOver) return;
    if (finding === "missing" || finding === "stranger") return this.end();
    if (finding === "refused" || finding === "silent") this.miss(finding);
    else this.reach(finding);
    if (this.isConnected) this.ping();
  }

  /** @param {"refused" | "silent"} finding */
  miss(finding) {
    this.misses += 1;
    this.refusals = finding === "refused" ? this.refusals + 1 : 0;
    this.channel.isInDoubt = true;
    if (this.refusals >= REFUSED_ROUNDS) this.show("unreachable");
    else if (this.misses > 1 || !this.isConnected) this.show("cut");
    // Stalled requests can use up a browser's few connections, while a new socket would get through.
    const isDue = Number.isInteger(this.isConnected ? Math.log2(this.misses) : this.misses / 2);
    if (finding === "silent" && this.misses >= STALLED_ROUNDS && isDue) this.reconnect();
  }

  /** @param {"idle" | "busy"} finding */
  reach(finding) {
    const wasCut = this.misses > 1 || this.refusals > 0;
    this.misses = this.refusals = 0;
    if (this.isConnected && (!this.isSilent || (finding === "busy" && !wasCut))) {
      this.stuck = 0;
      return this.show(this.isSilent && this.channel.waiting.size ? "busy" : "fine");
    }
    this.stuck += 1;
    const hasJustDropped = !this.isConnected && this.state !== "cut";
    if (wasCut || hasJustDropped) return this.reconnect();
    if (this.stuck < this.patience) return;
    // A large message on a slow line looks the same, and must get through in the end.
    this.patience = Math.min(2 * this.patience, MOST_PATIENCE);
    this.reconnect();
  }

  /** Jupyter gives up after a few attempts, and never notices a socket that has stalled. */
  reconnect() {
    this.stuck = 0;
    this.show("cut");
    this.kernel.reconnect().catch(() => {});
  }

  ping() {
    const { channel } = this;
    const isDue = this.ownsKernel || channel.isInDoubt || channel.waiting.size > 0;
    this.pingedAt = isDue ? channel.heard : null;
    if (isDue) channel.ping();
  }

  /** @returns {Promise<Finding>} What the server says of the kernel, which it does not disturb. */
  async probe() {
    const { baseUrl, token, init } = this.kernel.serverSettings;
    const address = `${baseUrl}api/kernels/${this.kernel.id}?no_track_activity=1`;
    const headers = { ...init?.headers, ...(token && { Authorization: `token ${token}` }) };
    try {
      const signal = AbortSignal.timeout(PROBE_MS);
      const response = await fetch(address, { ...init, headers, signal, cache: "no-store" });
      if (response.status === 404) return "missing";
      // Each start of corefviz has a token of its own.
      if (response.status === 403 && this.ownsKernel) return "stranger";
      if (!response.ok) return "refused";
      const state = (await response.json()).execution_state;
      if (state === "dead") return "missing";
      return state === "busy" ? "busy" : "idle";
    } catch (error) {
      return error instanceof DOMException ? "silent" : "refused";
    }
  }

  /**
   * @param {unknown} _
   * @param {string} status
   */
  noteStatus = (_, status) => {
    if (ENDINGS.includes(status)) this.end();
  };

  /**
   * @param {unknown} _
   * @param {string} status
   */
  noteConnection = async (_, status) => {
    this.channel.isInDoubt = true;
    if (status !== "connected") return;
    this.ping();
    // It may have been restarted while we could not hear.
    const asking = this.kernel.requestCommInfo({ target_name: "jupyter.widget" });
    const comms = (await asking.catch(() => null))?.content.comms;
    if (comms && !(this.channel.model?.get("_comm_id") in comms)) this.end();
  };

  async end() {
    if (this.isOver) return;
    this.close();
    this.show("ended");
    this.channel.end("The kernel has ended");
    if (this.ownsKernel) await this.watchServer(STOPPING_ROUNDS);
  }

  /**
   * A server that is told to stop ends its kernels first, and still answers for a moment.
   * @param {number} rounds
   */
  async watchServer(rounds) {
    const finding = await this.probe();
    const wasGone = this.state === "stopped";
    // A browser that has opened the new address is no stranger, but its kernel is missing.
    if (finding === "stranger" || (finding === "missing" && wasGone)) return this.show("restarted");
    if (finding === "refused") this.show("stopped");
    if (rounds > 0 || this.state === "stopped")
      this.timer = setTimeout(() => this.watchServer(rounds - 1), ROUND_MS);
  }

  /** @param {LineState} state */
  show(state) {
    if (state === this.state) return;
    this.state = state;
    this.changed(state);
  }

  close() {
    this.isOver = true;
    clearTimeout(this.timer);
    this.kernel?.statusChanged?.disconnect(this.noteStatus);
    this.kernel?.connectionStatusChanged?.disconnect(this.noteConnection);
  }
}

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
