// Keeps work in the browser. A tab's state outlasts a reload, and texts and drawings outlast the tab.

const KEY = "steerlab";
const MAX_KEPT = 12;

/** A browser may forbid storage, and then there is nothing in it. */
function read(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY));
  } catch {
    return null;
  }
}

/** Says whether there was room. */
function write(storage, value) {
  try {
    window[storage].setItem(KEY, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const tabState = () => read("sessionStorage");
export const keepTabState = (state) => write("sessionStorage", state);

/** Each has an `id`, a `name`, a `time` and a `text`. The latest is first. */
export const keptWork = () => read("localStorage") ?? [];

/** It takes the place of any with the same id. */
export function keepWork(id, name, text) {
  const all = keptWork();
  if (all.some((it) => it.text === text)) return;
  const kept = [{ id, name, text, time: Date.now() }, ...all.filter((it) => it.id !== id)];
  // The oldest make room.
  for (let count = MAX_KEPT; count > 0 && !write("localStorage", kept.slice(0, count)); count--);
}

export const newId = () => Math.random().toString(36).slice(2);
