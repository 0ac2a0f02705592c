// Runs one job of src/app/page/jobs.rs, off the page's thread.

import * as program from "./program.js";

/** The page is told of steps no more often than this, in milliseconds. */
const REPORT_TIME = 50;

/** Gives a function that tells the page how much is done, and how long the last step took. */
function stepReporter() {
  let [last, reported] = [performance.now(), -Infinity];
  return (done) => {
    const now = performance.now();
    if (now - reported > REPORT_TIME) {
      postMessage({ step: now - last, done });
      reported = now;
    }
    last = now;
  };
}

const jobs = {
  rehearse(text) {
    const reportStep = stepReporter();
    reportStep(0);
    const warnings = program.rehearse(text, reportStep);
    reportStep(1);
    return warnings;
  },
  read(name, files) {
    files.forEach((it) => program.add_file(it.name, new Uint8Array(new FileReaderSync().readAsArrayBuffer(it))));
    return program.read(name);
  },
};

onmessage = async ({ data: { module, name, args } }) => {
  try {
    await program.default({ module_or_path: module });
    postMessage({ result: (jobs[name] ?? program[name])(...args) });
  } catch (error) {
    const hasTrapped = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    postMessage({ problem: hasTrapped ? "It is damaged, or needs more memory than a page has" : error.message });
  }
};
