// A scripted tester in a browser. With TOPPLE_SCREENSHOTS, each screen is saved to that folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { folderOf, topple } from "./helpers.js";

export const TITLE = "</title><b>Hut & co";
const LEVEL = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";
export const DESKTOP = { viewport: { width: 900, height: 506 } };
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true, deviceScaleFactor: 1.5 };

export const PATIENCE = 120_000;
const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();
export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
  args: ["--disable-gpu", "--enable-unsafe-swiftshader"],
};

export function bundled(id, ...flags) {
  return bundledWith(LEVEL, id, ...flags);
}

export function bundledWith(level, id, ...flags) {
  const project = folderOf({ "project.ron": `(id: "${id}", title: "${TITLE}")`, "levels/hut.txt": level });
  topple("bundle", project, "-o", join(project, "game.html"), ...flags);
  return { project, file: join(project, "game.html") };
}

/** Runs `story` on a page that may have no error and make no request. */
export async function visit(file, options, story) {
  // A density that is only emulated does not reach the canvas.
  const density = `--force-device-scale-factor=${options.deviceScaleFactor ?? 1}`;
  const browser = await chromium.launch({ ...CHROMIUM, args: [...CHROMIUM.args, density] });
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  // eframe tries to prevent a cancelled touch, which does no harm.
  const isFault = (line) => line.type() === "error" && !line.text().includes("cancel a touchcancel");
  page.on("console", (line) => isFault(line) && faults.push(line.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  page.setDefaultTimeout(PATIENCE);
  if (options.setUp) await page.addInitScript(options.setUp);
  try {
    await page.goto(file.startsWith("http:") ? file : pathToFileURL(file).href);
    await story(new Tester(page, options, options.hasTouch && (await context.newCDPSession(page))));
  } finally {
    await browser.close();
  }
  assert.deepEqual(faults, []);
}

/** Runs `story` on a page that may have no error. With no window Firefox has no WebGL, so this needs a display. */
export async function inFirefox(address, { viewport }, story) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    headless: false,
    extraPrefsFirefox: { "webgl.force-enabled": true },
    defaultViewport: viewport,
  });
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(address);
    await story(page);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

export async function eventually(what, isThere) {
  for (const end = Date.now() + PATIENCE; !(await isThere()); await setTimeout(200)) {
    assert.ok(Date.now() < end, `${what} never came`);
  }
}

export class Tester {
  constructor(page, { viewport }, touch) {
    Object.assign(this, { page, viewport, touch, game: page });
  }

  async frames(count = 4) {
    for (let frame = 0; frame < count; frame++) await this.game.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** For over a second of the game, however slowly frames come. */
  async playOn() {
    await Promise.all([setTimeout(1200), this.frames(20)]);
  }

  async started() {
    await eventually("the game", () => this.game.evaluate(() => document.getElementById("cover")?.hidden));
    await this.frames();
  }

  async look(name) {
    const folder = process.env.TOPPLE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${this.viewport.width}-${name}.png`) });
  }

  /** Has the fingers at `points` down, and no others. Each is from the window's middle. */
  async fingers(type, ...points) {
    const touchPoints = points.map((point, id) => ({ ...this.onScreen(point), id }));
    await this.touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  onScreen([x, y]) {
    return { x: this.viewport.width / 2 + x, y: this.viewport.height / 2 + y };
  }

  /** Presses at the first of `points`, and moves through the rest. */
  async hold(...points) {
    for (const [index, point] of points.entries()) {
      if (this.touch) {
        await this.fingers(index ? "touchMove" : "touchStart", point);
      } else {
        await this.page.mouse.move(...Object.values(this.onScreen(point)));
        if (index === 0) await this.page.mouse.down();
      }
      if (points.length > 1) await this.frames(2);
    }
  }

  async letGo() {
    await (this.touch ? this.fingers("touchEnd") : this.page.mouse.up());
    await this.frames();
  }

  async drag(...points) {
    await this.hold(...points);
    await this.letGo();
  }

  /** From the pause, whose buttons move with the level's controls. */
  async pressSaveResults() {
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await this.key(key);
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
    return this.game.evaluate(() => ({ ...localStorage }));
  }

  async until(text) {
    await eventually(text, async () => Object.values(await this.stored()).some((value) => value.includes(text)));
    // The card that ends a level comes after a pause.
    await setTimeout(1000);
    await this.frames();
  }

  async download(press) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    const file = join(process.env.TOPPLE_SCREENSHOTS ?? folderOf(), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }
}
