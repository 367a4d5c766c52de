// A scripted tester plays a bundle in Chromium, and in Firefox.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { topple } from "./helpers.js";
import { bundled, DESKTOP, inFirefox, PHONE, Tester, TITLE, visit } from "./tester.js";

/** From the title to a win at the first level. */
async function win(tester) {
  await tester.drag([42, 10]);
  await tester.drag([0, 30]);
  await tester.shoot(-62, 36);
  await tester.until("score:");
}

/** Returns its address. */
async function serve(context, page) {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(page));
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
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
    await tester.drag([253, -58]);
    await tester.drag([161, 15]);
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
    const results = await tester.download(() => tester.pressSaveResults());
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
    const results = await tester.download(() => tester.pressSaveResults());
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
      await (save ? tester.key("Enter") : tester.pressSaveResults());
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
  await visit(file, { ...DESKTOP, setUp: () => delete window.WebAssembly }, says("Safari 16.4, Firefox 113"));
  writeFileSync(file, readFileSync(file).subarray(0, 2_000_000));
  await visit(file, DESKTOP, says("cut short"));
});

test("in a frame from another origin it leaves the keys to its host, and can be won", async (context) => {
  const game = await serve(context, readFileSync(bundled("one").file));
  const host = await serve(
    context,
    `<body style="margin:0"><iframe src="${game}" width="900" height="506" style="border:0;display:block"></iframe>
    <input style="position:fixed;top:0"><script>document.querySelector("input").focus()</script>`,
  );
  await visit(host, DESKTOP, async (tester) => {
    tester.game = tester.page.frames()[1];
    await tester.started();
    assert.equal(await tester.page.evaluate(() => document.activeElement.tagName), "INPUT");
    await win(tester);
  });
});

test("F1 and F3 show nothing, and a page that loses its graphics stops and says so", async () => {
  await visit(bundled("one", "--playtest").file, DESKTOP, async (tester) => {
    await tester.started();
    for (const key of ["Enter", "Enter", "Enter", "Escape"]) await tester.key(key);
    await tester.page.waitForTimeout(500);
    const before = await tester.page.screenshot();
    for (const key of ["F1", "F3"]) await tester.key(key);
    assert.ok(before.equals(await tester.page.screenshot()));

    await tester.key("Escape");
    await tester.shoot(-62, 36);
    await tester.page.evaluate(() =>
      document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
    );
    await tester.page.getByText("Load the page again").waitFor();
    const stored = await tester.stored();
    await tester.page.waitForTimeout(5000);
    assert.deepEqual(await tester.stored(), stored);
    await Promise.all([tester.page.waitForEvent("load"), tester.page.getByText("Load it again").click()]);
    await tester.started();
  });
});

test("Firefox plays from the title to a win", async () => {
  await inFirefox(pathToFileURL(bundled("one").file).href, DESKTOP, async (page) => {
    const tester = new Tester(page, DESKTOP);
    await tester.started();
    await win(tester);
    await tester.look("firefox");
  });
});
