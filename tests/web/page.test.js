// The page in headless Chromium. Build it first, with scripts/web, and the desktop program too.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { Browser, ROOT, SITE, TABLET, countBright, desktop, eventually, read, valueOf } from "./browser.js";

let browser;
before(async () => (browser = await Browser.start()));
after(() => browser.stop());

const SMALL = { viewport: { width: 700, height: 500 } };
const linkTo = (text) => `#run=${deflateSync(text).toString("base64url")}`;
const file = (name, contents) => ({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
const sameMoment = (text) => ["ticks", "checksum", "select"].map((key) => valueOf(text, key));
/** Paused on tick 1, with one vehicle that stands in the middle. */
const ONE_VEHICLE = `scene = "steering"
start = "x,y,vx,vy\\n0,0,0,0"
params = { behaviour = "arrive", target = [0, 0], vehicle_length = 90 }
events = [{ tick = 1, pause = true }]`;

test("the whole site is under 5 MB", () => {
  const bytes = readdirSync(SITE).reduce((sum, it) => sum + statSync(join(SITE, it)).size, 0);
  assert(bytes < 5e6, `it has ${bytes} bytes`);
});

test("each number key draws and moves", () =>
  browser.visit({}, async (tab, page) => {
    const titles = ["Seek", "Arrive", "Containment", "Wander", "Flock", "Leader", "Flee", "Hunt", "Pacman", "Frogger"];
    for (const [index, title] of titles.entries()) {
      await page.keyboard.press(`Digit${(index + 1) % 10}`);
      await eventually(title, async () => (await page.title()).includes(title));
      await tab.drawsAndMoves();
    }
  }));

test("every pinned run ends on the desktop's checksum, with its report", () =>
  browser.visit({}, async (_, page) => {
    await page.keyboard.press("Space");
    const run = (text) => page.evaluate((it) => window.steerlab.run(it), text);
    const names = readdirSync(join(ROOT, "tests/pinned"));
    assert(names.length >= 13);
    for (const name of names) {
      const text = read(`tests/pinned/${name}`);
      const { step_seconds, ...ours } = await run(text);
      assert.equal(ours.checksum, valueOf(text, "checksum"), name);
      const theirs = JSON.parse(desktop("run", `tests/pinned/${name}`, "--json"));
      assert.deepEqual({ ...ours, step_seconds: theirs.step_seconds }, theirs, name);
    }
    const pasted = await run('\ufeffscene\u00a0= "hunt"\r\nticks = 3\r\n');
    assert.equal(pasted.ticks, 3);
    await assert.rejects(run('scene = "hunt"\n\nsede = 1'), /Line 3: .*seed/);
  }));

test("a rule is edited and takes effect, a mistake has its line, and both outlast a reload", () =>
  browser.visit({}, async (tab, page) => {
    await page.evaluate((it) => (location.hash = it), linkTo('scene = "hunt"\nseed = 1\nparams = { wait = 0, walk_chance = 1 }'));
    await tab.saved(/scene = "hunt"[^]*^ticks = [3-9]/m);
    await tab.click("Text");
    await tab.click("Take the scene’s");
    const field = page.locator("#text");
    const text = await eventually("the hunt's text", async () => (await field.inputValue()).match(/scene = "hunt"/)?.input);
    const line = text.split("\n").findIndex((it) => it.startsWith("do = ")) + 1;
    await field.fill(text.replace(/^do = .*/m, 'do = ["rome"]'));
    await tab.says("verdict", new RegExp(`^Line ${line}: .*roam`));

    const waiting = text.replace(/^do = .*/gm, 'do = ["wait"]');
    await field.fill(waiting);
    const changedAt = Number((await tab.saved(/events\.rules/)).match(/^tick = (\d+)/m)[1]);
    await eventually("more ticks", async () => (await tab.tick()) > changedAt + 5);
    await page.locator("canvas").press("Space");
    await tab.click("Download");
    const trace = (await tab.downloaded(() => tab.click("A trace"))).toString().trim().split("\n");
    const places = trace.map((it) => it.split(",")).filter((it) => it[1] === "hunter").map((it) => it.slice(3, 5).join());
    assert(new Set(places).size > 1 && new Set(places.slice(changedAt)).size === 1, places.join(" "));

    const saved = await tab.save();
    await field.fill(`${waiting}\nunfinished`);
    await page.reload();
    await tab.saved(new RegExp(valueOf(saved, "checksum")));
    assert.equal(await tab.save(), saved);
    assert.equal(await field.inputValue(), `${waiting}\nunfinished`);
  }));

test("a shared link reopens on the same tick, checksum and selection", async () => {
  let saved, link;
  await browser.visit({}, async (tab, page) => {
    await page.keyboard.press("Digit4");
    await page.keyboard.press("KeyD", { delay: 300 });
    await eventually("some ticks", async () => (await tab.tick()) > 60);
    await page.keyboard.press("Shift+Digit7");
    await page.keyboard.press("KeyF");
    await page.keyboard.press("Space");
    await tab.click("Share");
    await page.locator("#link").waitFor();
    [saved, link] = [await tab.save(), await page.locator("#link").inputValue()];
    assert.equal(link, page.url());
  });
  assert(valueOf(saved, "select") === "0" && saved.includes('keys = "d"'), saved);
  await browser.visit({ hash: new URL(link).hash }, async (tab) => {
    await tab.saved(new RegExp(valueOf(saved, "checksum")));
    await sleep(500);
    assert.deepEqual(sameMoment(await tab.save()), sameMoment(saved));
  });
});

test("a bad link gets a message, and the page goes on", () =>
  browser.visit({}, async (tab, page) => {
    const steering = (rest) => linkTo(`scene = "steering"\n${rest}`);
    const markup = "<img src=x onerror=alert(1)>";
    for (const [hash, message] of [
      [steering("seed = 1").slice(0, -3), /damaged or cut short/],
      ["#run=%%%", /damaged or cut short/],
      ["#what", /neither a run nor/],
      [`#run=${"A".repeat(100_000)}`, /larger than/],
      [linkTo(" ".repeat(20 << 20)), /larger than/],
      [linkTo(`scene = "${markup}"`), /Line 1: .*<img src=x/],
      [steering("params = { count = 20_000, vehicle_length = 5000 }"), /large things.*would freeze/],
      [steering("params.count = 10_000_000"), /would freeze|more memory/],
      [steering("events = [{ tick = 100_000, set = { count = 10_000_000 } }]"), /would freeze|more memory/],
      [steering('params = { count = 300_000, behaviour = "flock", world.size = 100 }'), /would freeze/],
    ]) {
      await page.evaluate((it) => (location.hash = it), hash);
      await tab.says("notice", message);
      assert.equal(await page.locator("img").count(), 0);
      await tab.click("Close");
    }
    await tab.drawsAndMoves();

    // It would take years to get there.
    await page.evaluate((it) => (location.hash = it), steering('ticks = 1_000_000_000_000\nchecksum = "0"'));
    await tab.says("notice", /Opening: 0%/);
    await tab.click("Stop");
    await page.evaluate((it) => (location.hash = it), steering(`title = "${markup}"`));
    await eventually("the title", async () => (await page.title()) === `steerlab: ${markup}`);
    assert.equal(await page.locator("img").count(), 0);
  }));

test("a tick that turns out to be far too slow is given up, and the page goes on", () => {
  const text = `scene = "steering"
events = [{ tick = 60, set = { behaviour = "flock" } }]
[params]
count = 100_000
behaviour = "arrive"
target = [0, 0]
arrive.spacing = 0
max_speed = 100_000
max_force = 1_000_000
world.size = 20_000
flock = { radius = 100, max_candidates = 0 }`;
  return browser.visit({ screen: SMALL, hash: linkTo(text) }, async (tab, page) => {
    await tab.saved(/ticks = 60\n[^]*count = 100000/);
    await sleep(3000);
    assert.equal(await tab.tick(), 60);
    await page.keyboard.press("Digit9");
    await tab.saved(/scene = "pacman"/);
  });
});

test("a lesson opens by its name, and its exercise is checked", () =>
  browser.visit({ hash: "#hunt-lesson" }, async (tab, page) => {
    await tab.saved(/scene = "hunt"/);
    await tab.click("Text");
    await tab.click("Check");
    await tab.says("verdict", /^Not yet.*What yours did.*Rest/s);
    await page.locator("#text").fill(read("assets/lessons/hunt-answer.toml"));
    await tab.click("Check");
    await tab.says("verdict", /^Right/);

    const mine = read("assets/lessons/steering-exercise.toml");
    await page.setInputFiles("#picker", [file("task.toml", mine), file("task-answer.toml", mine)]);
    await tab.says("exercise", /task-answer/);
    await tab.click("Check");
    await tab.says("verdict", /^Right.*900/);
    await tab.click("Open");
    await tab.says("kept", /Exercise 2/);
    await tab.click("Close");

    await tab.click("Share");
    await page.locator("#share-text").check();
    const link = await eventually("the link", async () => (await page.locator("#link").inputValue()).match(/#.*&answer=.*/));
    await browser.visit({ hash: link[0] }, async (tab, page) => {
      await tab.click("Check");
      await tab.says("verdict", /^Right.*900/);
      assert.equal(await page.locator("#text").inputValue(), mine);
    });
  }));

test("a lesson goes on with its script after a reload", () =>
  browser.visit({ hash: "#steering-lesson" }, async (tab, page) => {
    await tab.saved(/^title/m);
    await page.keyboard.press("Period");
    const saved = await tab.saved(/^ticks = [1-9]/m);
    assert.match(saved, /tick = 225\nset/);
    await page.reload();
    await tab.saved(new RegExp(valueOf(saved, "checksum")));
    assert.equal(await tab.save(), saved);
  }));

test("files open by the picker or a drop, and runs, pictures and tables download", () =>
  browser.visit({}, async (tab, page) => {
    const pinned = read("tests/pinned/pacman.toml");
    await page.setInputFiles("#picker", file("run.toml", Buffer.from(`\ufeff${pinned}`, "utf16le")));
    await tab.saved(new RegExp(valueOf(pinned, "checksum")));
    const download = (name) => tab.click("Download").then(() => tab.downloaded(() => tab.click(name)));
    assert.deepEqual(sameMoment((await download("The run")).toString()), sameMoment(pinned));
    const picture = PNG.sync.read(await download("A picture"));
    assert(picture.width === 1366 && new Set(picture.data).size > 100);
    for (const table of ["Measures", "Decisions"]) {
      desktop("run", "tests/pinned/pacman.toml", `--${table.toLowerCase()}`, "target/table.csv");
      assert.equal((await download(table)).toString(), read("target/table.csv"));
    }

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["#####\n#...#\n#.#.#\n#...#\n#####\n"], "level.txt"));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    await tab.saved(/preset = "rooms"/);

    const rows = Array.from({ length: 6000 }, (_, id) => [1, 2, 3, 4].map((it) => Math.sin(id * it + it) * 99).join());
    await page.setInputFiles("#picker", file("large.toml", `scene = "steering"\nstart = '''\nx,y,vx,vy\n${rows.join("\n")}'''`));
    await tab.saved(/count = 6000/);
    await tab.click("Share");
    await tab.says("notice", /too large for a link/);
    assert.match((await tab.downloaded(() => tab.click("Download it"))).toString(), /count = 6000/);
  }));

test("the examples have their pictures, and a GIF downloads", () =>
  browser.visit({ hash: "#steering-lesson" }, async (tab, page) => {
    await tab.saved(/^title/m);
    await page.keyboard.press("Tab");
    await tab.drawsAndMoves();
    await page.keyboard.press("Digit9");
    await tab.saved(/pacman/);
    await page.keyboard.press("Space");
    await eventually("a drawn pause", async () => (await page.title()).includes("Pacman"));
    await page.keyboard.press("Shift+KeyC");
    const start = await tab.tick();
    await eventually("more ticks", async () => (await page.keyboard.press("Period"), (await tab.tick()) > start + 4));
    assert.equal((await tab.downloaded(() => page.keyboard.press("Shift+KeyC"))).toString("ascii", 0, 6), "GIF89a");
  }));

test("the swarm is drawn as a haze", () =>
  browser.visit({ screen: SMALL, hash: linkTo('scene = "steering"\npreset = "swarm"') }, async (tab) => {
    await tab.saved(/preset = "swarm"/);
    await eventually("some ticks", async () => (await tab.tick()) > 20);
    await tab.drawsAndMoves();
  }));

test("with no WebGL2 it says so", () => {
  const before = () => (HTMLCanvasElement.prototype.getContext = () => null);
  return browser.visit({ before, starts: false }, (tab) => tab.says("cover", /needs WebGL2/));
});

test("a lost context is recovered from, and a hidden tab stands still", () =>
  browser.visit({}, async (tab, page) => {
    const context = await page.evaluateHandle(() =>
      document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"));
    await context.evaluate((it) => it.loseContext());
    await tab.says("cover", /taken the graphics/);
    await context.evaluate((it) => it.restoreContext());
    await tab.started();
    await tab.drawsAndMoves();

    const setVisibility = (value) => page.evaluate((value) => {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
    await setVisibility("hidden");
    const tick = await tab.tick();
    await sleep(1000);
    assert.equal(await tab.tick(), tick);
    await setVisibility("visible");
    await eventually("more ticks", async () => (await tab.tick()) > tick);
  }));

test("the browser keeps its own shortcuts", () =>
  browser.visit({}, async (_, page) => {
    const isPrevented = (init) => page.locator("canvas").evaluate(
      (canvas, init) => !canvas.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true })), init);
    page.on("download", () => assert.fail("the program took one"));
    const theirs = [
      ...["KeyR", "KeyL", "KeyS", "KeyO", "KeyT", "Equal", "Digit1", "Tab"].map((code) => ({ code, ctrlKey: true })),
      ...["F5", "F11", "F12"].map((code) => ({ code })),
      { code: "ArrowLeft", altKey: true },
      { code: "KeyW", metaKey: true },
      { code: "Tab", shiftKey: true },
    ];
    for (const key of theirs) assert(!(await isPrevented(key)), JSON.stringify(key));
    assert(await isPrevented({ code: "Space" }));
  }));

test("on a tablet it has every pixel, a tap selects, two fingers zoom and the pad steers", () =>
  browser.visit({ screen: TABLET, hash: linkTo(ONE_VEHICLE) }, async (tab, page) => {
    await tab.saved(/ticks = 1\n/);
    const canvas = page.locator("canvas");
    for (const [width, height] of [[1180, 820], [820, 1180]]) {
      await page.setViewportSize({ width, height });
      await eventually("the size", () => canvas.evaluate((it, pixels) => it.width === pixels, width * 2));
    }
    const box = await canvas.boundingBox();
    const [x, y] = [box.width / 2, box.y + box.height / 2];
    const brightness = async () => countBright(await tab.stage());
    const [before, session] = [await brightness(), await page.context().newCDPSession(page)];
    const touch = (type, reaches) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: reaches.map((it, id) => ({ id, x: x + it, y })) });
    await touch("touchStart", [-30, 30]);
    await touch("touchMove", [-150, 150]);
    await touch("touchEnd", []);
    await eventually("a larger vehicle", async () => (await brightness()) > before * 2);
    assert.equal(valueOf(await tab.save(), "select"), undefined);
    await page.touchscreen.tap(x, y - 8);
    await tab.saved(/select = 0/);

    await page.getByRole("button", { name: "Left" }).tap();
    await tab.saved(/keys = "a"/);
  }));
