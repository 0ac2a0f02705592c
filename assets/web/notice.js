// What the page says over the stage. All of it is set as text, since some comes from links.

export const byId = (id) => document.getElementById(id);

let current;

export const notice = {
  /** `action` is a button's words and what it does. */
  show(words, action, isWorking = false) {
    byId("notice-words").textContent = words;
    Object.assign(byId("notice"), { hidden: false, className: isWorking ? "working" : "" });
    byId("notice-close").hidden = isWorking;
    const onclick = () => {
      this.hide();
      action.run();
    };
    Object.assign(byId("notice-action"), { hidden: !action, textContent: action?.words, onclick });
  },

  hide() {
    byId("notice").hidden = true;
  },

  /**
   * Shows `words` for as long as `work` takes. That is given a signal, which Stop or later work
   * aborts, and a function to call with the share that is done.
   */
  async during(words, work) {
    current?.abort();
    const stop = (current = new AbortController());
    this.show(`${words}…`, { words: "Stop", run: () => stop.abort() }, true);
    const progress = (done) => (byId("notice-words").textContent = `${words}: ${Math.floor(done * 100)}%`);
    try {
      const result = await work(stop.signal, progress);
      stop.signal.throwIfAborted();
      return result;
    } finally {
      if (stop === current) this.hide();
    }
  },
};

byId("notice-close").onclick = notice.hide;

/** Covers the stage with `words`, or with `null` uncovers it. */
export function cover(words) {
  byId("cover").hidden = words === null;
  byId("cover-words").textContent = words;
  byId("loaded").hidden = true;
}
