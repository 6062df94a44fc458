// The Entities tab: its bar, and keeping the desk up with the kernel.

import { headingParts, selectField } from "../../web/controls.js";
import { fill, html, retext } from "../../web/dom.js";
import { EDITING_KEYS, Edits } from "../editing/edits.js";
import { pause } from "../ui/answering/answering.js";
import { tabIdentity } from "../ui/answering/keys.js";
import { StoreForm } from "../ui/answering/store_form.js";
import { Storing } from "../ui/answering/storing.js";
import { Cast } from "./cast.js";
import { Desk } from "./desk.js";

/** @import { Kernel } from "../ui/channel.js" */
/** @import { EntitiesScreen, EntitiesSession, EntitiesTabRequests, EntitiesView } from "./messages.js" */

const CAPTION = "See who is who, and correct anything. Each edit is saved at once.";
const KEYS = [...EDITING_KEYS, "v", "/", "shift+f"];

export default class EntitiesTab {
  isOpen = false;
  /** @type {EntitiesView} Where the next desk opens, and the format to export as. */
  settings = { document: "", mention: null, token: 0, format: "" };
  desk = /** @type {Desk | null} */ (null);
  form = /** @type {StoreForm | null} */ (null);
  /** The session and the document that the desk is of, or is about to be. */
  wanted = "";
  identity = "";
  syncs = 0;
  syncing = Promise.resolve();
  adviceTimer = 0;
  heading = html("div", { class: "cv-heading" }, ...headingParts("", CAPTION));
  element = html("div", { class: "cv-panel cv-lb cv-ed cv-en", "data-once": true });
  bar = html("div", { class: "cv-choices cv-lb-bar" });
  hitCount = html("output");
  field = html("input", {
    type: "text",
    dir: "auto",
    placeholder: "Search names and words",
    "aria-label": "Search",
    input: () => this.search(),
    keydown: (/** @type {KeyboardEvent} */ event) => this.pressInField(event),
  });

  /** @param {Kernel<EntitiesTabRequests, EntitiesScreen>} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.storing = new Storing(this, () => this.moves());
    this.line = this.storing.line;
    this.line.element.className = "cv-ed-keys";
    this.edits = new Edits(kernel, this.storing, () => this.sync(true));
  }

  connect() {
    this.kernel.watch((screen) => this.show(screen));
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (this.isOpen && !isOpen) {
      this.kernel.ask("leave", {});
      Object.assign(this.settings, this.view());
      this.put();
    }
    this.isOpen = isOpen;
    this.form = null;
    this.desk?.gestures.popups.close();
    if (!isOpen) return;
    this.begin();
    this.show(this.kernel.screen);
  }

  begin() {
    tabIdentity();
    this.kernel.ask("begin", {}, () => {});
  }

  /** @returns {EntitiesView} */
  view() {
    const { desk, settings } = this;
    if (!desk) return settings;
    const token = desk.firstInView;
    return { ...settings, document: desk.document, mention: desk.chosen?.mention ?? null, token };
  }

  /** @param {EntitiesView} view */
  restore(view) {
    this.clearDesk();
    Object.assign(this.settings, view);
    this.show(this.kernel.screen);
  }

  /** @param {number} stride */
  keys(stride) {
    if (this.form || !this.desk) return {};
    // At once, as the letters that follow are meant for the field.
    return { ...this.line.keys(stride > 1, KEYS), "/": () => this.field.select() };
  }

  moves() {
    const { desk } = this;
    if (this.form || !desk) return [];
    return [...desk.moves(), ...(desk.gestures.words ? [] : this.edits.history)];
  }

  search() {
    const { desk, field } = this;
    desk?.find(field.value);
    const hits = desk?.search.hits.length ?? 0;
    retext(this.hitCount, field.value.trim() ? `${hits.toLocaleString("en")} in the text` : "");
  }

  /** @param {KeyboardEvent} event */
  pressInField(event) {
    const key = { Enter: event.shiftKey ? "shift+f" : "f", ArrowDown: "arrowdown" }[event.key];
    if (event.isComposing || !(key || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "ArrowDown") this.desk?.gestures.select(null);
    if (event.key !== "Enter") this.line.focusApp();
    if (key) return this.line.press(key);
    this.field.value = "";
    this.search();
  }

  /** @param {EntitiesScreen} screen */
  show({ session, hasSystems, isBegun, isOpening, refusal }) {
    if (!this.isOpen) return;
    if (!session) {
      this.clearDesk();
      if (hasSystems && !isBegun) this.begin();
      if (this.form && hasSystems) return;
      this.form = null;
      if (!hasSystems) this.put(pause("There are no entities to show", refusal));
      else if (isOpening) this.put(pause("Gathering the entities…", ""));
      else this.offerStore();
      return;
    }
    if (this.form) return;
    const { documents, opening, identity, version, failure } = session;
    const document =
      [this.settings.document, opening].find((each) => documents.includes(each)) ?? documents[0];
    if (this.wanted !== `${identity} ${document}`) this.load(session, document);
    if (!this.desk) return;
    if (!this.desk.element.isConnected) {
      this.put(this.bar, this.desk.element, this.line.element);
      this.desk.open(this.settings);
    }
    if (!this.syncs && version !== this.desk.cast.version) this.sync(false);
    if (failure) this.line.say(failure, true);
  }

  /** @param {HTMLElement[]} parts */
  put(...parts) {
    this.line.keepingFocus(() => fill(this.element, ...parts));
  }

  clearDesk() {
    Object.assign(this.settings, this.view());
    this.desk?.close();
    this.desk = null;
    this.wanted = "";
  }

  /**
   * @param {EntitiesSession} session
   * @param {string} document
   */
  async load(session, document) {
    this.clearDesk();
    const { identity, systems } = session;
    const wanted = `${identity} ${document}`;
    if (document !== this.settings.document)
      Object.assign(this.settings, { document, mention: null, token: 0 });
    Object.assign(this, { wanted, identity });
    this.showBar(session);
    this.put(this.bar, pause("Gathering the entities…", ""));
    const failed = (/** @type {string} */ error) =>
      this.wanted === wanted && this.put(this.bar, pause("Something went wrong", error));
    const text = await this.kernel.ask("text", { document }, failed);
    const coming = text && this.kernel.ask("cast", { document, identity, known: [] }, failed);
    const cast = text && new Cast(text);
    const news = await coming;
    if (!cast || !news || this.wanted !== wanted || this.desk) return;
    cast.take(news);
    this.desk = new Desk(document, cast, systems, this.edits, () => this.adviseSoon());
    this.line.say("");
    this.show(this.kernel.screen);
    this.search();
    this.adviseSoon();
  }

  /** @param {EntitiesSession} session */
  showBar(session) {
    const { documents, store } = session;
    const turn = (/** @type {string} */ document) => {
      this.clearDesk();
      Object.assign(this.settings, { document, mention: null, token: 0 });
      this.show(this.kernel.screen);
    };
    const options = documents.map((label) => /** @type {[string, string]} */ ([label, label]));
    const where = `Edits go to ${store.split(/[\\/]/).at(-1)}`;
    const [kept, ...controls] = this.storing.storeControls(
      session,
      this.kernel.screen.formats,
      this.settings,
      where,
    );
    fill(
      this.bar,
      html("label", { class: "cv-en-search" }, this.field, this.hitCount, html("kbd", {}, "/")),
      selectField("Document", options, this.settings.document, turn),
      kept,
      html("button", { click: () => this.offerStore() }, "Change…"),
      ...controls,
    );
  }

  /**
   * One at a time, as each asks for what the one before has left lacking.
   * @param {boolean} isEdit Otherwise the model has learned, or another page has edited.
   */
  sync(isEdit) {
    const { desk, identity } = this;
    const work = async () => {
      if (!desk || desk !== this.desk) return;
      const known = desk.cast.entities.map(({ number }) => number);
      const news = await this.kernel.ask("cast", { document: desk.document, identity, known });
      await desk.pointer.released;
      if (!news || desk !== this.desk) return;
      if (news.version !== desk.cast.version) {
        if (isEdit || news.gone.length) desk.suggestions.outdate();
        desk.take(news);
        this.adviseSoon();
      }
      return true;
    };
    this.syncs++;
    this.syncing = this.syncing.then(work).then((isDone) => {
      this.syncs--;
      if (isDone) this.show(this.kernel.screen);
    });
    return this.syncing;
  }

  /** After what has changed is painted, as the advice takes the processor. */
  adviseSoon() {
    clearTimeout(this.adviceTimer);
    requestAnimationFrame(() => {
      clearTimeout(this.adviceTimer);
      this.adviceTimer = window.setTimeout(() => this.advise(), 30);
    });
  }

  async advise() {
    const { desk } = this;
    if (!desk) return;
    const { document, chosen, cast, suggestions } = desk;
    const { version } = cast;
    const quietly = (/** @type {string} */ error) =>
      desk === this.desk && this.line.say(error, true);
    if (chosen) {
      const profile = await this.kernel.ask(
        "profile",
        { document, number: chosen.number },
        quietly,
      );
      if (profile && desk.chosen === chosen) {
        this.line.keepingFocus(() => desk.profile.show(chosen, profile));
        desk.profile.point(desk.gestures.cursor);
      }
    }
    if (suggestions.version === version || desk !== this.desk) return;
    suggestions.version = version;
    const all = await this.kernel.ask("suggest", { document }, quietly);
    if (all && cast.version === version) suggestions.take(all);
  }

  offerStore() {
    const { session, choice, refusal } = this.kernel.screen;
    Object.assign(this.settings, this.view());
    const form = new StoreForm(
      "entities",
      () => choice.store || (session?.isTemporary ? "" : (session?.store ?? "")),
    );
    form.store.placeholder = "a temporary store";
    fill(form.storeField, "Keep the edits in", form.store);
    const leave = () => {
      this.form = null;
      this.show(this.kernel.screen);
    };
    const choose = async (/** @type {string} */ store) => {
      const refuse = (/** @type {string} */ error) => retext(form.problem, error);
      if ((await this.kernel.ask("choose", { choice: { ...choice, store } }, refuse)) !== undefined)
        leave();
    };
    const parts = [
      html("h3", {}, "Where the edits are kept"),
      html(
        "p",
        {},
        "Each edit is saved there at once, with Review's answers. Your own files never change.",
      ),
      form.storeField,
      html(
        "p",
        {},
        "A file on the computer that runs corefviz. One that exists is resumed, and a new one begins with your edits so far.",
      ),
    ];
    const words = { refusal, start: "Keep them there", starting: "Opening…" };
    this.form = form.build(parts, words, choose, session && leave);
    this.put(form.element);
  }

  close() {
    clearTimeout(this.adviceTimer);
    this.desk?.close();
    this.line.close();
  }
}
