// The built site on a plain server, in a sub-folder, and headless Chromium on it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const TABLET = { viewport: { width: 820, height: 1180 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const FOLDER = "/a/class/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Generous, since it only decides how long a failing test takes. */
const TIMEOUT = 90_000;

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** What the desktop program prints. STEERLAB may name another build. */
export const desktop = (...args) =>
  execFileSync(process.env.STEERLAB ?? join(ROOT, "target/debug/steerlab"), args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" });

/** Polls until `probe` gives something. */
export async function eventually(what, probe) {
  for (const deadline = Date.now() + TIMEOUT; Date.now() < deadline; await sleep(100)) {
    const found = await probe();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${what}`);
}

/** A top-level value of a scenario's text. */
export const valueOf = (text, key) => text.match(new RegExp(`^${key} = "?(.*?)"?$`, "m"))?.[1];

export const countBright = (rgba) => rgba.filter((it, index) => index % 4 < 3 && it > 150).length;

export class Browser {
  static async start() {
    const server = createServer(({ url }, response) => {
      const file = join(SITE, url.slice(FOLDER.length) || "index.html");
      if (!url.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(404).end();
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
      response.end(readFileSync(file));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const onPath = process.env.PATH.split(delimiter).map((it) => join(it, "chromium"));
    const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
    assert(executablePath, "chromium is needed; scripts/test installs it, or CHROMIUM may name it");
    const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
    // With a display that does not answer, it would have no WebGL.
    const { DISPLAY: _, ...env } = process.env;
    const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
    return Object.assign(new Browser(), { server, address, chromium: await chromium.launch({ executablePath, args, env }) });
  }

  async stop() {
    await this.chromium.close();
    this.server.close();
  }

  /** Calls `use` with a tab of a new visitor. The console must have no error, and no other host be asked. */
  async visit({ hash = "", screen = LAPTOP, before, starts = true }, use) {
    const context = await this.chromium.newContext(screen);
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(TIMEOUT);
    page.on("pageerror", (error) => faults.push(error.stack));
    // WebGL reports a call that failed as a warning.
    page.on("console", (it) => (it.type() === "error" || /INVALID_/.test(it.text())) && faults.push(it.text()));
    context.on("request", (it) => it.url().startsWith(this.address) || it.url().startsWith("blob:") || faults.push(it.url()));
    try {
      if (before) await page.addInitScript(before);
      await page.goto(this.address + hash);
      const tab = new Tab(page);
      if (starts) await tab.started();
      await use(tab, page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  }
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  started() {
    return this.page.locator("#cover").waitFor({ state: "hidden" });
  }

  save() {
    return this.page.evaluate(() => window.steerlab.save());
  }

  async tick() {
    return Number(valueOf(await this.save(), "ticks"));
  }

  /** Waits until the run's text matches, and gives that. */
  saved(pattern) {
    return eventually(pattern, async () => (await this.save()).match(pattern)?.input);
  }

  says(id, pattern) {
    return this.page.locator(`#${id}`, { hasText: pattern }).waitFor();
  }

  click(name) {
    return this.page.getByRole("button", { name }).first().click();
  }

  /** The file that `action` downloads. */
  async downloaded(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return readFileSync(await download.path());
  }

  /** The middle of the canvas, which has none of the words that change. */
  async stage() {
    const { x, y, width, height } = await this.page.locator("canvas").boundingBox();
    const clip = { x, y: y + height * 0.12, width: width * 0.7, height: height * 0.7 };
    return PNG.sync.read(await this.page.screenshot({ clip, scale: "css" })).data;
  }

  async drawsAndMoves() {
    const isBright = (pixels) => countBright(pixels) > 300;
    const first = await eventually("a picture", async () => [await this.stage()].find(isBright));
    await eventually("motion", async () => [await this.stage()].some((it) => isBright(it) && !it.equals(first)));
  }
}
