// The editor in a browser, as `web/build-editor target/web/site` has built it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderOf, repository, topple } from "../helpers.js";
import { DESKTOP, eventually, inFirefox, visit } from "../tester.js";
import { browse, Designer, difficultyOf, SITE, serve, WINDOW } from "./designer.js";

const EASY = "birds 1\npig 1050 560 0 radius=80 body=static health=1\n";
const DISC = '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="24"/></svg>';
const FIRST = "my-game/levels/level1.txt";
/** On the start page, in its first row. */
const BUTTONS = { open: [631, 298], download: [790, 298] };

function unzipped(zip) {
  const folder = folderOf();
  execFileSync("unzip", ["-q", zip, "-d", folder]);
  return folder;
}

const gameWith = (files) =>
  join(folderOf(Object.fromEntries(Object.entries(files).map(([path, text]) => [`game/${path}`, text]))), "game");

test("from an empty profile to a downloaded project, and a web game whose results come back", async (context) => {
  const host = await serve(context);
  const designer = await (await browse(context, host)).open();
  await designer.untilTitle("level1 - Topple");
  await designer.look("first-visit");
  for (const key of ["Control+a", "Control+x"]) await designer.key(key);
  assert.match(await designer.copied(), /wood-plank/);
  await designer.paste(EASY.split("\n")[1]);
  await designer.untilStored(FIRST, "1050 560 0 radius=80");

  await designer.page.reload();
  await designer.started();
  await designer.untilTitle("level1 - Topple");
  const picker = designer.page.waitForEvent("filechooser");
  await designer.frames();
  await designer.key("Control+i");
  await (await picker).setFiles(join(folderOf({ "disc.svg": DISC }), "disc.svg"));
  await designer.frames(8);
  await designer.look("import");
  await designer.key("Enter");
  await designer.untilStored("my-game/assets/disc.svg", DISC);

  const project = join(unzipped(await designer.download(() => designer.command("download project"))), "my-game");
  assert.equal(readFileSync(join(project, "levels/level1.txt"), "utf8"), (await designer.stored())[FIRST]);
  assert.doesNotMatch(readFileSync(join(project, "levels/level1.txt"), "utf8"), /wood-plank/);
  topple("check", project, "--strict");

  await designer.key("Control+e");
  await designer.look("export");
  await designer.click(420, 340);
  const game = await designer.download(() => designer.click(782, 379));
  let results;
  await visit(game, DESKTOP, async (tester) => {
    await tester.started();
    for (const key of ["Enter", "Enter", "Enter"]) await tester.key(key);
    await tester.shoot(-62, 36);
    await tester.until('"outcome":"won"');
    await tester.key("r");
    await tester.key("Escape");
    results = await tester.download(() => tester.pressSaveResults());
  });
  await designer.drop(results);
  await designer.job("Replaying");
  await designer.untilStored("my-game/playtests/.cache/.gitignore");
  await designer.look("results");
});

test("the workers give the answers of `topple solve`, on every core, and an edit cancels them", async (context) => {
  const designer = await (await browse(context, await serve(context))).open();
  const level = readFileSync(join(repository, "levels/playroom/mind-the-gap.txt"), "utf8").replace(
    /^@solution.*$/m,
    "",
  );
  const game = gameWith({ "levels/gap.txt": level });
  const expected = JSON.parse(topple("solve", join(game, "levels/gap.txt"), "--json"));
  await designer.drop(game);
  await designer.untilTitle("gap - Topple");
  await designer.frames(8);
  const [rating] = [await designer.job("Rate"), await designer.job("Solving")];
  assert.equal(rating.size, await designer.page.evaluate(() => navigator.hardwareConcurrency));
  assert.equal(difficultyOf(rating), expected.difficulty);
  await designer.command("store solution");
  await designer.untilStored("game/levels/gap.txt", `@solution ${expected.shots.join(" ")}\n`);

  await designer.command("make variations");
  const varying = () => designer.page.evaluate(() => [...jobs.values()].find((job) => job.name === "Varying"));
  await eventually("the variations", varying);
  await designer.command("cancel the search");
  await eventually("their end", async () => (await varying()).end);
  assert.deepEqual([(await varying()).isCancelled, (await varying()).failed], [true, undefined]);
});

test("work outlasts a killed browser, opens offline, and stays through a new version", async (context) => {
  const host = await serve(context);
  const first = await browse(context, host);
  let designer = await first.open();
  await designer.paste("bush 500 620 0");
  await designer.untilStored(FIRST, "bush");
  await designer.page.evaluate(() => navigator.serviceWorker.ready);
  const sentTwice = host.sent.filter(
    ({ url }, index) => url.endsWith(".bin") && host.sent.findIndex((other) => other.url === url) < index,
  );
  assert.deepEqual(sentTwice, []);

  const next = folderOf();
  cpSync(SITE, next, { recursive: true });
  const [old, version] = [readdirSync(next).find((name) => name.startsWith("topple-")), "topple-0123456789abcdef"];
  renameSync(join(next, old), join(next, version));
  for (const name of ["index.html", "service-worker.js"]) {
    writeFileSync(join(next, name), readFileSync(join(next, name), "utf8").replaceAll(old, version));
  }
  host.folder = next;
  await designer.page.reload();
  await designer.started();
  await eventually("the update", () =>
    designer.page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)),
  );
  await designer.frames(8);
  await designer.look("update");
  await Promise.all([designer.page.waitForEvent("load"), designer.page.mouse.click(315, 145)]);
  await designer.started();
  assert.equal(await designer.page.evaluate(() => document.body.dataset.version), version);
  await designer.untilTitle("level1 - Topple");
  await designer.paste("wood-box 600 615 0");
  await designer.untilStored(FIRST, "wood-box");

  execFileSync("pkill", ["-KILL", "-f", `user-data-dir=${first.profile}`]);
  host.stop();
  designer = await (await browse(context, host, { profile: first.profile })).open();
  await designer.look("start-page");
  const zip = await designer.download(() => designer.click(...BUTTONS.download));
  assert.match(readFileSync(join(unzipped(zip), FIRST), "utf8"), /bush[\s\S]*wood-box/);
});

test("a folder and a zip open byte for byte, and a second tab takes a project over", async (context) => {
  const { open } = await browse(context, await serve(context));
  const designer = await open();
  const game = gameWith({
    "levels/thé.txt": `\ufeff${EASY.replaceAll("\n", "\r\n")}`,
    ".notes/a": "mine",
    "assets/disc.svg": DISC,
  });
  await designer.drop(game);
  await designer.untilTitle("thé - Topple");
  const zip = await designer.download(() => designer.command("download project"));
  execFileSync("diff", ["-r", game, join(unzipped(zip), "game")]);
  execFileSync("zip", ["-qr", "../flat.zip", "."], { cwd: game });
  await designer.drop(join(game, "../flat.zip"));
  await designer.untilStored("flat/levels/thé.txt", "pig");

  const second = await open();
  await second.click(...BUTTONS.open);
  await second.paste("bush 500 620 0");
  await second.untilStored("flat/levels/thé.txt", "bush");
  await designer.page.bringToFront();
  await designer.untilTitle("Topple");
  await designer.look("taken");
});

test("a link plays at once, and only Remix stores anything", async (context) => {
  const host = await serve(context);
  const maker = await (await browse(context, host)).open();
  await maker.drop(gameWith({ "levels/a.txt": `@level title="<b>Big pig"\n# Secret\n${EASY}` }));
  await maker.untilTitle("a - Topple");
  await maker.command("copy link");
  const link = await maker.copied();
  await maker.page.close();

  const { open } = await browse(context, host, { deviceScaleFactor: 2 });
  const friend = await open(link);
  await friend.untilTitle("<b>Big pig - Topple");
  assert.equal(await friend.page.evaluate(() => document.querySelector("canvas").width), 2 * WINDOW.viewport.width);
  await friend.look("link");
  assert.deepEqual(await friend.stored(), {});
  await friend.click(1050, 618);
  await friend.untilStored("b-big-pig/levels/level1.txt", "radius=80");
  assert.equal(friend.page.url(), host.address);
  await friend.look("remixed");
  await friend.page.close();

  const unlucky = await open(link.slice(0, -9));
  await unlucky.untilTitle("Topple");
  await unlucky.look("damaged-link");
});

test("what the first format stored still opens", async (context) => {
  const frozen = JSON.parse(readFileSync(join(repository, "tests/data/frozen/7/browser.json"), "utf8"));
  const host = await serve(context);
  const { browser, open } = await browse(context, host);
  const page = await browser.newPage();
  await page.route(host.address, (route) =>
    route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }),
  );
  await page.goto(host.address);
  await page.evaluate(async ({ version, projects, files }) => {
    const request = indexedDB.open("topple", version);
    request.onupgradeneeded = () => {
      const stores = [
        request.result.createObjectStore("projects", { keyPath: "id" }),
        request.result.createObjectStore("files"),
      ];
      for (const project of projects) stores[0].put(project);
      for (const [key, text] of files) stores[1].put(text === null ? null : new TextEncoder().encode(text), key);
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
    request.result.close();
  }, frozen);
  const designer = await open();
  await designer.click(...BUTTONS.open);
  await designer.untilTitle("hut - Topple");
  const folder = unzipped(await designer.download(() => designer.command("download project")));
  for (const [[id, path], text] of frozen.files.filter(([[id], text]) => id !== "settings" && text !== null)) {
    assert.equal(
      readFileSync(join(folder, frozen.projects.find((project) => project.id === id).folder, path), "utf8"),
      text,
    );
  }
});

test("where storage is refused, the editor works, and the project can be downloaded", async (context) => {
  const setUp = () => {
    indexedDB.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  };
  const designer = await (await browse(context, await serve(context), { setUp })).open();
  await designer.paste("bush 500 620 0");
  await designer.look("refused");
  assert.equal(await designer.page.evaluate(() => wasm_bindgen.canLeave()), false);
  const zip = await designer.download(() => designer.command("download project"));
  assert.match(readFileSync(join(unzipped(zip), FIRST), "utf8"), /bush/);
});

test("on a Mac the shortcuts are Cmd's, and F5 plays with no reload", async (context) => {
  const userAgent = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36";
  const designer = await (await browse(context, await serve(context), { userAgent })).open();
  await designer.untilStored(FIRST);
  for (const key of ["Meta+a", "Meta+d"]) await designer.key(key);
  await eventually("the copies", async () => (await designer.stored())[FIRST].match(/^pig/gm).length === 4);

  await designer.page.evaluate(() => {
    addEventListener("keydown", (event) => Object.assign(window, { wasTaken: event.defaultPrevented }), true);
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.isHeard ||= this.buffer.getChannelData(0).some((sample) => sample !== 0);
      return start.apply(this, when);
    };
  });
  await designer.key("F5");
  assert.ok(await designer.page.evaluate(() => window.wasTaken));
  await designer.key("Space");
  await eventually("a sound", () => designer.page.evaluate(() => window.isHeard));
  await designer.key("F1");
  await designer.look("play");
});

test("Firefox opens the editor, stores an edit, and finds a win", async (context) => {
  const host = await serve(context);
  await inFirefox(host.address, WINDOW, async (page) => {
    const designer = new Designer(page, WINDOW);
    await designer.started();
    await designer.untilStored(FIRST);
    await eventually("a win", async () => {
      await page.keyboard.down("Alt");
      await designer.key("p");
      await page.keyboard.up("Alt");
      await page.keyboard.type("store solution");
      await designer.frames();
      await designer.key("Enter");
      return (await designer.stored())[FIRST].includes("@solution");
    });
    await designer.look("firefox");
  });
});
