// A scripted tester plays a bundle from disk in Chromium. With TOPPLE_SCREENSHOTS, each screen is saved to that folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { folderOf, topple } from "./helpers.js";

const TITLE = "</title><b>Hut & co";
const LEVEL = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";
// It is won by a place, a tap and a cut. Its targets are wide, since the goal card's width shifts the view.
const PUZZLE = `@level rules=puzzle view=(0,0,600,600)
@win any peg in room
@win any slab gone
@win any string gone
wood-box 300 300 0 id=room size=(600,600) sensor=true health=none z=-1
toy-block 300 530 0 id=slab size=(500,100) body=static
sweet 300 250 0 id=sweet
@joint rope sweet world anchor_b=(0,-200) id=string cut=true
peg 0 0 0 tray=true
`;
const DESKTOP = { viewport: { width: 900, height: 506 } };
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true, deviceScaleFactor: 1.5 };

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

function bundled(id, ...flags) {
  return bundledWith(LEVEL, id, ...flags);
}

function bundledWith(level, id, ...flags) {
  const project = folderOf({ "project.ron": `(id: "${id}", title: "${TITLE}")`, "levels/hut.txt": level });
  topple("bundle", project, "-o", join(project, "game.html"), ...flags);
  return { project, file: join(project, "game.html") };
}

/** Runs `story` on a page that may have no error and make no request. */
async function visit(file, options, story) {
  // A density that is only emulated does not reach the canvas.
  const density = `--force-device-scale-factor=${options.deviceScaleFactor ?? 1}`;
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", density],
  });
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  page.setDefaultTimeout(120_000);
  if (options.setUp) await page.addInitScript(options.setUp);
  try {
    await page.goto(pathToFileURL(file).href);
    await story(new Tester(page, options, options.hasTouch && (await context.newCDPSession(page))));
  } finally {
    await browser.close();
  }
  assert.deepEqual(faults, []);
}

class Tester {
  constructor(page, { viewport }, touch) {
    Object.assign(this, { page, viewport, touch, game: page });
  }

  async frames(count = 4) {
    for (let frame = 0; frame < count; frame++) await this.game.evaluate(() => new Promise(requestAnimationFrame));
  }

  async started() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.frames();
  }

  async look(name) {
    const folder = process.env.TOPPLE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${this.touch ? "phone" : "desktop"}-${name}.png`) });
  }

  /** Presses at the first of `points`, which are from the window's middle, and lets go at the last. */
  async drag(...points) {
    const path = points.map(([x, y]) => ({ x: this.viewport.width / 2 + x, y: this.viewport.height / 2 + y }));
    for (const [index, at] of path.entries()) {
      if (this.touch) {
        await this.touch.send("Input.dispatchTouchEvent", {
          type: index ? "touchMove" : "touchStart",
          touchPoints: [at],
        });
      } else {
        await this.page.mouse.move(at.x, at.y);
        if (index === 0) await this.page.mouse.down();
      }
      if (path.length > 1) await this.frames(2);
    }
    await (this.touch
      ? this.touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] })
      : this.page.mouse.up());
    await this.frames();
  }

  async key(name) {
    await this.page.keyboard.press(name);
    await this.frames();
  }

  /** Draws the bird back by a distance in the level, whose view of 1280 × 720 fits the window. */
  async shoot(x, y) {
    const scale = Math.min(this.viewport.width / 1280, this.viewport.height / 720);
    await this.drag(...[0, 0.5, 1].map((share) => [(220 + share * x - 640) * scale, (520 + share * y - 360) * scale]));
  }

  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  async until(text) {
    await this.page.waitForFunction(
      (wanted) => Object.values(localStorage).some((value) => value.includes(wanted)),
      text,
    );
    // The card that ends a level comes after a pause.
    await this.page.waitForTimeout(1000);
    await this.frames();
  }

  async download(press) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    const file = join(process.env.TOPPLE_SCREENSHOTS ?? folderOf(), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }
}

test("a tester loses, wins, comes back and saves, and the designer finds both attempts", async () => {
  const { project, file } = bundled("one", "--playtest");
  await visit(file, DESKTOP, async (tester) => {
    await tester.started();
    assert.equal(await tester.page.title(), TITLE);
    await tester.drag([0, 24]);
    await tester.page.keyboard.type("Scripted run");
    await tester.until("Scripted run");
    await tester.look("notice");
    await tester.drag([0, 92]);
    await tester.look("title");
    await tester.key("Enter");
    await tester.look("levels");
    await tester.key("Enter");
    await tester.look("level");
    await tester.shoot(60, 0);
    await tester.until('"outcome":"lost"');
    await tester.look("lost");
    await tester.key("r");
    await tester.page.waitForTimeout(2000);
    await tester.shoot(-62, 36);
    await tester.until('"outcome":"won"');
    await tester.drag([253, -40]);
    await tester.drag([161, 18]);
    await tester.page.keyboard.type("=1+1, really");
    await tester.until("really");
    await tester.look("won");

    await tester.page.reload();
    await tester.started();
    await tester.drag([0, 92]);
    const results = await tester.download(() => tester.drag([84, 4]));
    await tester.look("saved");
    const [hut] = JSON.parse(topple("playtests", project, results, results, "--json")).levels;
    assert.deepEqual(
      hut.runs.map((run) => [run.tester, run.outcome]),
      [
        ["Scripted run", "lost"],
        ["Scripted run", "won"],
      ],
    );
    assert.deepEqual([hut.too_hard, hut.tries_to_win, hut.comments[0].text], [1, 2, "=1+1, really"]);
  });
});

test("a finger wins on a phone, and with no --playtest only that game's progress is kept", async () => {
  await visit(bundled("one").file, PHONE, async (tester) => {
    await tester.started();
    assert.equal(await tester.page.evaluate(() => document.querySelector("canvas").width), 844 * 1.5);
    await tester.look("title");
    await tester.drag([42, 10]);
    await tester.drag([0, 30]);
    await tester.look("level");
    await tester.shoot(-62, 36);
    await tester.until("score:");
    await tester.look("won");
    const stored = await tester.stored();
    assert.deepEqual(
      Object.keys(stored).map((key) => key.split("-")[0]),
      ["topple/progress"],
    );
    assert.match(Object.values(stored)[0], /game: "one"/);
  });
});

test("a finger places, taps and cuts on a phone", async () => {
  await visit(bundledWith(PUZZLE, "puzzle").file, PHONE, async (tester) => {
    await tester.started();
    await tester.key("Enter");
    await tester.key("Enter");
    await tester.look("puzzle");
    // The game remembers each kind of move once it has been made.
    await tester.drag([378, -97], [150, 0], [-70, 50]);
    await tester.until('"place"');
    await tester.drag([30, 150]);
    await tester.until('"tap"');
    await tester.drag([-120, -97], [-40, -97], [170, -97]);
    await tester.until('"cut"');
    await tester.until("stars:");
    await tester.look("puzzle-won");
  });
});

test("where storage is refused the game plays on, and results can still be saved", async () => {
  const { project, file } = bundled("one", "--playtest");
  const setUp = () =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("refused");
      },
    });
  await visit(file, { ...DESKTOP, setUp }, async (tester) => {
    await tester.started();
    for (let screen = 0; screen < 3; screen++) await tester.key("Enter");
    await tester.shoot(60, 0);
    await tester.frames(10);
    await tester.key("Escape");
    await tester.look("paused");
    const results = await tester.download(() => tester.drag([168, 29]));
    assert.equal(JSON.parse(topple("playtests", project, results, "--json")).levels[0].attempts, 1);
  });
});

test("in a frame, sound starts at the first press, and hiding the page pauses the game", async () => {
  const { project, file } = bundled("one", "--playtest");
  writeFileSync(
    join(project, "host.html"),
    `<body style="margin:0"><iframe src="${pathToFileURL(file)}" width="900" height="506" style="border:0;display:block">`,
  );
  const setUp = () => {
    const start = AudioBufferSourceNode.prototype.start;
    window.peak = 0;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.peak = Math.max(window.peak, ...this.buffer.getChannelData(0));
      start.apply(this, args);
    };
  };
  await visit(join(project, "host.html"), { ...DESKTOP, setUp }, async (tester) => {
    const frame = tester.page.frames()[1];
    await frame.locator("#cover").waitFor({ state: "hidden" });
    await tester.frames();
    assert.equal(await frame.evaluate(() => window.peak), 0);
    await tester.drag([0, 92]);
    await frame.waitForFunction(() => window.peak > 0.01);
    for (let screen = 0; screen < 2; screen++) await tester.key("Enter");
    await tester.shoot(-62, 36);
    for (const hidden of [true, false]) {
      await frame.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
      await tester.page.waitForTimeout(1500);
    }
    // Only the pause has Save results here.
    const results = await tester.download(() => tester.drag([168, 29]));
    assert.match(readFileSync(results, "utf8"), /"outcome":"abandoned"/);
  });
});

test("in a frame that forbids downloads, the results can be copied", async () => {
  const { project, file } = bundled("one", "--playtest");
  writeFileSync(
    join(project, "host.html"),
    `<body style="margin:0"><iframe sandbox="allow-scripts" src="${pathToFileURL(file)}" width="900" height="506" style="border:0;display:block">`,
  );
  await visit(join(project, "host.html"), DESKTOP, async (tester) => {
    const frame = tester.page.frames()[1];
    await frame.locator("#cover").waitFor({ state: "hidden" });
    // A sandboxed frame has a process, and so frames, of its own.
    tester.game = frame;
    await tester.frames();
    await tester.drag([0, 92]);
    for (let screen = 0; screen < 2; screen++) await tester.key("Enter");
    await tester.shoot(60, 0);
    await tester.key("Escape");
    const notes = [];
    for (let save = 0; save < 2; save++) {
      await tester.drag([168, 29]);
      await frame.locator("#saving").waitFor();
      notes.push(await frame.locator("#saving-note").textContent());
    }
    assert.notEqual(notes[0], notes[1]);
    assert.doesNotMatch(notes[0], /Saved/);
    await frame.getByText("Copy the results").click();
    await frame.getByText("Copied").waitFor();
    await tester.look("copied");
    writeFileSync(join(project, "pasted.txt"), await frame.locator("#results").inputValue());
    assert.equal(JSON.parse(topple("playtests", project, join(project, "pasted.txt"), "--json")).levels[0].attempts, 1);
  });
});

test("a win follows its level into a page where another has taken its name", async () => {
  const { project, file } = bundled("one");
  await visit(file, DESKTOP, async (tester) => {
    await tester.started();
    for (let screen = 0; screen < 2; screen++) await tester.key("Enter");
    await tester.shoot(-62, 36);
    await tester.until("score:");
    renameSync(join(project, "levels/hut.txt"), join(project, "levels/hut2.txt"));
    writeFileSync(join(project, "levels/hut.txt"), "pig 900 618 0\n");
    topple("bundle", project, "-o", file);
    await tester.page.reload();
    await tester.started();
    const progress = Object.values(await tester.stored())[0].replace(/\s/g, "");
    assert.match(progress, /level:"hut",[^)]*\),None\).*level:"hut2",[^)]*\),Some\(\(score:5000/);
  });
});

test("a browser that cannot run it, and a file that is cut short, get a plain message", async () => {
  const { file } = bundled("one");
  const says = (words) => (tester) => tester.page.getByText(words).waitFor();
  await visit(file, { ...DESKTOP, setUp: () => delete window.WebAssembly }, says("cannot run the game"));
  writeFileSync(file, readFileSync(file).subarray(0, 2_000_000));
  await visit(file, DESKTOP, says("cut short"));
});
