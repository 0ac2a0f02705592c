// The scenario's text beside the scene. It follows the scene until the user types in it, and from
// then on it is theirs, and the scene follows it.

import { byId } from "./notice.js";
import { keepWork, newId } from "./storage.js";

/** How long typing must have stopped for the text to be tried, in milliseconds. */
const TYPING_PAUSE = 500;
/** A browser is slow to lay out more. */
const MAX_LETTERS = 200_000;
const HINT = "Edit it, and the scene follows. New rules apply at once, and any other change begins the run again.";

export class Pane {
  #lab;
  #jobs;
  /** Each has a `name`, a `title` and an `answer`, and a built-in one has an `exercise`. */
  #exercises;
  #field = byId("text");
  #choice = byId("exercise");
  /** The whole text, which the field lacks if it is too long. */
  #text = "";
  /** The text that the run was last given or taken from, if any was. */
  #applied = null;
  /** While the text is the user's own, the id that it is kept under. */
  #ownId = null;
  /** What to keep it as, if it has been typed in since it was last kept. */
  #unkeptName = null;
  #lesson;
  #attempt = new AbortController();

  constructor(lab, jobs, lessons) {
    [this.#lab, this.#jobs, this.#exercises] = [lab, jobs, []];
    lessons.forEach((it) => this.#addExercise({ ...it, title: it.title.replace("Lesson", "Exercise") }));
    this.#field.oninput = () => {
      this.#ownId ??= newId();
      [this.#text, this.#unkeptName] = [this.#field.value, this.#exercise?.title ?? "A text"];
      this.#layOut();
      this.#try(TYPING_PAUSE);
    };
    this.#choice.onchange = () => this.#choose();
    byId("refresh").onclick = () => this.#choose();
    byId("check").onclick = () => this.#check();
    byId("show-text").onclick = () => this.#setOpen(byId("pane").hidden);
  }

  get text() {
    return this.#ownId || this.#choice.value ? this.#text : this.#lab.scene_text();
  }

  /** The user's own text as a `run`, with an `answer` if they have opened one. */
  get ownTexts() {
    return this.#ownId && { run: this.#text, answer: this.#exercise?.exercise ? null : this.#exercise?.answer };
  }

  get state() {
    const own = this.#ownId && { id: this.#ownId, text: this.#text, applied: this.#applied };
    const answers = this.#exercises.filter((it) => !it.exercise);
    return { own, answers, choice: this.#choice.value, isOpen: !byId("pane").hidden };
  }

  set state({ own, answers, choice, isOpen }) {
    answers.forEach((it) => this.#addExercise(it));
    this.#choice.value = choice;
    this.#show(own?.text ?? this.#exercise?.exercise ?? "", own?.applied ?? null, own?.id);
    this.#setOpen(isOpen);
  }

  takeFile(text) {
    if (this.#exercise?.exercise) this.#choice.value = "";
    this.#show(text, null, newId());
  }

  /** Call it when the run has been opened from `text`. */
  noteOpened(text) {
    if (text === this.#text) this.#applied = text;
  }

  takeAnswer(name, answer) {
    this.#addExercise({ name, title: `Check against ${name}`, answer });
    this.#choice.value = name;
    this.#show(this.#ownId ? this.#text : this.#lab.scene_text(), this.#applied, this.#ownId ?? newId());
    this.#setOpen(true);
  }

  /** Call it when the scene may have changed. */
  follow() {
    if (byId("pane").hidden) return;
    const [before, lesson] = [this.#lesson, this.#lab.lesson()];
    this.#lesson = lesson;
    const mayReplace = !this.#ownId || this.#exercise?.exercise;
    if (lesson && ![before, this.#choice.value].includes(lesson) && mayReplace) {
      this.#choice.value = lesson;
      this.#show(this.#exercise.exercise, null);
    } else if (!this.#ownId && !this.#choice.value) {
      const text = this.#lab.scene_text();
      if (text !== this.#text) this.#show(text, text);
    }
  }

  keep() {
    if (this.#unkeptName) keepWork(this.#ownId, this.#unkeptName, this.#text);
    this.#unkeptName = null;
  }

  get #exercise() {
    return this.#exercises.find((it) => it.name === this.#choice.value);
  }

  #addExercise(exercise) {
    const old = this.#exercises.find((it) => it.name === exercise.name);
    if (old) return Object.assign(old, exercise);
    this.#exercises.push(exercise);
    this.#choice.add(new Option(exercise.title, exercise.name));
  }

  #setOpen(isOpen) {
    byId("pane").hidden = !isOpen;
    byId("show-text").ariaExpanded = isOpen;
    this.follow();
  }

  #choose() {
    const chosen = this.#exercise;
    if (chosen?.exercise) {
      this.#show(chosen.exercise, null);
      this.#try(0);
    } else if (chosen) {
      this.takeAnswer(chosen.name, chosen.answer);
    } else {
      const text = this.#lab.scene_text();
      this.#show(text, text);
    }
  }

  /** The text that it replaces is kept, if that is the user's. */
  #show(text, applied, ownId = null) {
    this.keep();
    this.#attempt.abort();
    [this.#text, this.#applied, this.#ownId] = [text, applied, ownId];
    this.#field.readOnly = text.length > MAX_LETTERS;
    this.#field.value = this.#field.readOnly ? "" : text;
    if (this.#choice.value) byId("editor").scrollTop = 0;
    this.#layOut();
    this.#say(this.#field.readOnly ? "It is too long to edit here. Download it, and open it again when you have." : HINT);
  }

  #layOut() {
    const [texts, lines] = [this.#field.value.split("\n"), byId("lines")];
    const rows = [...lines.children];
    rows.splice(texts.length).forEach((it) => it.remove());
    for (const [index, textContent] of texts.entries()) {
      const row = rows[index] ?? lines.appendChild(document.createElement("div"));
      const className = { "#": "comment", "[": "heading" }[textContent[0]] ?? "";
      if (row.textContent !== textContent) Object.assign(row, { textContent, className });
    }
    const exercise = this.#exercise;
    byId("check").hidden = !exercise;
    byId("refresh").hidden = !this.#ownId || (exercise && !exercise.exercise);
    byId("refresh").textContent = exercise ? "Start again" : "Take the scene’s";
  }

  /** A message that names a line marks it, and a click on the message goes there. */
  #say(words, className = "") {
    const line = Number(words.match(/^(?:`\w+`, l|L)ine (\d+):/)?.[1]);
    const onclick = line ? () => this.#goTo(line) : null;
    Object.assign(byId("verdict"), { textContent: words, className, onclick });
    byId("mistake")?.removeAttribute("id");
    byId("lines").children[line - 1]?.setAttribute("id", "mistake");
  }

  #goTo(line) {
    const start = this.#field.value.split("\n", line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    this.#field.focus();
    this.#field.setSelectionRange(start, start);
    byId("mistake")?.scrollIntoView({ block: "center" });
  }

  /** Gives the run the text after `delay`, unless it has changed by then. Then it does `more`. */
  async #try(delay, more) {
    this.#attempt.abort();
    const [{ signal }, text] = [(this.#attempt = new AbortController()), this.#text];
    try {
      await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      const [warning] = await this.#jobs.run("rehearse", [text], signal);
      if (this.#applied === null) this.#lab.open(text);
      else if (this.#applied !== text) this.#lab.edit(this.#applied, text);
      this.#applied = text;
      this.#say(warning ?? "The scene has this text.", warning ? "warning" : "");
      await more?.(text, signal);
    } catch (error) {
      if (!signal.aborted) this.#say(error.message, "wrong");
    }
  }

  #check() {
    this.#try(0, async (text, signal) => {
      this.#say("Checking…");
      const { is_right, words } = JSON.parse(await this.#jobs.run("check", [text, this.#exercise.answer], signal));
      this.#say(words, is_right ? "right" : "warning");
    });
  }
}
