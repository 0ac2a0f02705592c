// Runs that come into the page and go out of it: links, files, downloads, and what a reload keeps.

import { download } from "./download.js";
import { pack, unpack } from "./link.js";
import { byId, notice } from "./notice.js";
import { keepTabState, keepWork, keptWork, newId, tabState } from "./storage.js";

/** The limit of a map. */
const MAX_FILE_BYTES = 128 << 20;

export class Work {
  #lab;
  #jobs;
  #pane;
  #id = newId();
  /** The text of the run as it was last kept. */
  #run = null;
  #isKept = true;

  constructor(lab, jobs, pane) {
    [this.#lab, this.#jobs, this.#pane] = [lab, jobs, pane];
  }

  /** Whether a reload would lose something. */
  get isAtRisk() {
    return !this.#isKept;
  }

  /** Opens what the tab had before a reload, or else what its address names. */
  async resume() {
    const state = tabState();
    const isRevisit = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    if (state && (!location.hash || (isRevisit && state.hash === location.hash))) {
      this.#run = state.run;
      this.#pane.state = state.pane;
      if (state.run) return this.#open("The last run", async () => state.run);
    }
    return this.openLink();
  }

  async openLink() {
    const { hash } = location;
    if (!hash || this.#lab.open_lesson(hash.slice(1))) return;
    let answer;
    const read = async () => {
      const texts = await unpack(hash);
      answer = texts.answer;
      return texts.run;
    };
    await this.#open("The link", read, (text) => {
      // One that is not a saved run was written by somebody, and may have comments to read.
      if (!/^checksum *=/m.test(text)) this.#pane.takeFile(text);
      this.#begin(text);
      if (answer) this.#pane.takeAnswer("the link’s answer", answer);
    });
  }

  /** One scenario or map with the files that it needs, an answer, or both. */
  async openFiles(files) {
    const read = ({ name }) => (signal) => {
      if (files.some((it) => it.size > MAX_FILE_BYTES)) throw new Error("A file may have at most 128 MiB");
      return this.#jobs.run("read", [name, files], signal);
    };
    const answer = files.find((it) => /answer(\.\w+)?$/i.test(it.name));
    const others = files.filter((it) => it !== answer);
    const file = others.find((it) => /\.(toml|tmx|map)$/i.test(it.name)) ?? others[0];
    if (file) await this.#openText(file.name, read(file));
    if (answer) await this.#open(answer.name, read(answer), (text) => this.#pane.takeAnswer(answer.name, text));
  }

  listKept() {
    this.keep();
    const buttons = keptWork().map(({ name, time, text }) => {
      const [button, when] = ["button", "small"].map((it) => document.createElement(it));
      when.textContent = new Date(time).toLocaleString();
      button.append(name, when);
      button.onclick = () => this.#openText(name, async () => text);
      return button;
    });
    byId("kept").replaceChildren(...buttons);
    byId("kept-heading").hidden = !buttons.length;
  }

  /** It is the run up to this tick, or else the pane's text with any answer to it. */
  async share(isText) {
    const texts = isText ? this.#pane.ownTexts : { run: this.#runText() };
    const hash = await pack(texts);
    if (!hash) {
      byId("share-dialog").close();
      return notice.show("This is too large for a link. Send it as a file.", offer(texts.run));
    }
    history.replaceState(null, "", hash);
    byId("share-choice").hidden = !this.#pane.ownTexts;
    byId(isText ? "share-text" : "share-run").checked = true;
    byId("link").value = location.href;
    byId("copy").textContent = "Copy";
    byId("share-dialog").showModal();
    byId("link").select();
  }

  async download(what) {
    if (what === "run") this.#lab.save_run();
    else if (what === "picture") this.#lab.save_picture();
    else if (what === "text") download("toml", this.#pane.text);
    else {
      const make = (signal) => this.#jobs.run("table", [this.#runText(), what], signal);
      download("csv", await notice.during("Running it again for the table", make));
    }
  }

  keep() {
    if (this.#lab.inputs() > 0) this.#run = this.#runText();
    this.#isKept = keepTabState({ hash: location.hash, run: this.#run, pane: this.#pane.state });
    this.#pane.keep();
    this.#lab.unsaved_drawings().forEach((text, index) => keepWork(this.#id + index, "A drawing", text));
  }

  /** After a crash, which the same run might cause again. */
  setRunAside() {
    if (this.#run) keepWork(this.#id, "The run before a crash", this.#run);
    keepTabState({ hash: location.hash, run: null, pane: this.#pane.state });
  }

  /** A run that is still on its way to its saved tick would be kept short of that. */
  #runText() {
    return (this.#lab.is_seeking() && this.#run) || this.#lab.run_text();
  }

  /** The pane has the text even if that has a mistake, since it can be mended there. */
  async #openText(name, read) {
    await this.#open(name, async (signal) => {
      const text = await read(signal);
      this.#pane.takeFile(text);
      return text;
    });
  }

  /** Nothing reaches the page's own thread before a worker has tried it. */
  async #open(name, read, use = (text) => this.#begin(text)) {
    let text;
    try {
      await notice.during("Opening", async (signal, progress) => {
        text = await read(signal);
        await this.#jobs.run("rehearse", [text], signal, progress);
      });
      use(text);
    } catch (error) {
      if (error.name === "AbortError") return;
      // The desktop program may open it, or the user may mend it.
      notice.show(`${name} was not opened. ${error.message}.`, text && offer(text));
    }
  }

  #begin(text) {
    this.#lab.open(text);
    this.#run = text;
    this.#pane.noteOpened(text);
  }
}

const offer = (text) => ({ words: "Download it", run: () => download("toml", text) });
