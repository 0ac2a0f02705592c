// Loads the program, and joins the page's buttons to it.

import { Jobs } from "./jobs.js";
import { shareInput } from "./keys.js";
import { byId, cover, notice } from "./notice.js";
import { Pane } from "./pane.js";
import init, { Lab, lessons } from "./program.js";
import { Work } from "./work.js";

/** How often the page looks for anything new to keep or show, in milliseconds. */
const POLL = 500;

const canvas = document.querySelector("canvas");

/** The file is gzip under another name, so it is small on any host, and none unpacks it early. */
async function load() {
  const response = await fetch("program.bin");
  if (!response.ok) throw new Error(`the server answered ${response.status} for program.bin`);
  const progress = new TransformStream({
    transform(chunk, out) {
      byId("loaded").value += chunk.length;
      out.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(progress).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

function connect(work) {
  const reporting = (action) => (event) =>
    action(event).catch((error) => error.name === "AbortError" || notice.show(`That failed. ${error.message}.`));
  byId("share").onclick = reporting(() => work.share(false));
  byId("share-run").onchange = byId("share-text").onchange = reporting(() => work.share(byId("share-text").checked));
  byId("copy").onclick = () => {
    byId("link").select();
    // Unlike the newer clipboard, this also works on a plain http host.
    if (document.execCommand("copy")) byId("copy").textContent = "Copied";
  };
  byId("show-download").onclick = () => byId("download-dialog").showModal();
  byId("download-dialog").onsubmit = reporting(async ({ submitter }) => submitter.value && work.download(submitter.value));
  byId("show-open").onclick = () => {
    work.listKept();
    byId("open-dialog").showModal();
  };
  byId("pick").onclick = () => byId("picker").click();
  byId("picker").onchange = ({ target }) => {
    work.openFiles([...target.files]);
    target.value = "";
  };
  ondragover = (event) => void (event.dataTransfer.types.includes("Files") && event.preventDefault());
  ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    work.openFiles([...event.dataTransfer.files]);
  };
  onhashchange = () => work.openLink();
  onpagehide = document.onvisibilitychange = () => work.keep();
  onbeforeunload = (event) => void (work.isAtRisk && event.preventDefault());

  // The scene has the keys again after a click, but somebody who tabs keeps their place.
  addEventListener("click", ({ target, detail }) => detail && target.closest("button") && canvas.focus());
  document.querySelectorAll("dialog").forEach((it) => (it.onclose = () => canvas.focus()));
  canvas.addEventListener("webglcontextlost", () =>
    cover("The browser has taken the graphics away for now. The run is safe, and the picture returns when they do."));
  canvas.addEventListener("webglcontextrestored", () => cover(null));
}

async function start() {
  const module = await load();
  await init({ module_or_path: module });
  shareInput(canvas, byId("pad"));
  const lab = await new Promise((resolve, reject) => {
    const made = new Lab(canvas, (error) => queueMicrotask(() => (error ? reject(error) : resolve(made))));
  });
  const jobs = new Jobs(module);
  const pane = new Pane(lab, jobs, JSON.parse(lessons()));
  const work = new Work(lab, jobs, pane);
  connect(work);

  let inputs;
  const poll = setInterval(() => {
    document.title = `steerlab: ${lab.title()}`;
    if (lab.inputs() === inputs || lab.is_seeking()) return;
    inputs = lab.inputs();
    pane.follow();
    work.keep();
  }, POLL);
  onerror = (message) => {
    clearInterval(poll);
    onerror = onpagehide = document.onvisibilitychange = null;
    work.setRunAside();
    cover(`steerlab has crashed, which is a bug, or has run out of memory. Reload the page, and find your work under Open.\n\n${message}`);
  };

  cover(null);
  document.querySelector("nav").inert = false;
  canvas.focus();
  await work.resume();
  return { lab, jobs };
}

async function startOrExplain() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("It needs WebGL2, which this browser lacks or has switched off. Update the browser, or switch on its graphics acceleration.");
  }
  return start().catch((error) => Promise.reject(new Error(`Reload the page to try again.\n\n${error.message}`)));
}

const started = startOrExplain();
started.catch((error) => cover(`steerlab cannot start. ${error.message}`));

window.steerlab = {
  /** Runs a scenario's text, and gives the object that `steerlab run --json` prints. */
  run: async (text) => JSON.parse(await (await started).jobs.run("run", [text])),
  /** Gives the text of the run that is on, with its tick and checksum. */
  save: async () => (await started).lab.run_text(),
};
