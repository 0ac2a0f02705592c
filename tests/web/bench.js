// Times the swarm on one thread, natively and in the page, by turns. docs/performance.md has the steps.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Browser, ROOT, desktop } from "./browser.js";

const SWARM = 'scene = "steering"\npreset = "swarm"\nticks = 300\n';
const ROUNDS = 5;

const path = join(ROOT, "target/swarm.toml");
writeFileSync(path, SWARM);
const browser = await Browser.start();
await browser.visit({}, async (_, page) => {
  await page.keyboard.press("Space");
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const native = JSON.parse(desktop("run", path, "--threads", "1", "--json"));
    const inPage = await page.evaluate((it) => window.steerlab.run(it), SWARM);
    if (native.checksum !== inPage.checksum) throw new Error("the two runs differ");
    ratios.push(inPage.step_seconds / native.step_seconds);
    const [a, b] = [native, inPage].map((it) => ((it.step_seconds / it.ticks) * 1000).toFixed(2));
    console.log(`a tick takes ${a} ms natively and ${b} ms in the page`);
  }
  console.log(`the median ratio is ${ratios.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2)}`);
});
await browser.stop();
