// A scripted designer in Chromium, and a plain host for the editor. With TOPPLE_SCREENSHOTS, screens are saved to that folder.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { folderOf, targetFolder } from "../helpers.js";
import { CHROMIUM, eventually, PATIENCE, Tester } from "../tester.js";

export const SITE = process.env.TOPPLE_SITE ?? join(targetFolder, "web", "site");
export const WINDOW = { viewport: { width: 1100, height: 640 } };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** It sends no header but the type, from below the top of its origin. `host.folder` may be changed. */
export async function serve(context) {
  const host = { folder: SITE, sent: [] };
  const server = createServer((request, response) => {
    const path = join(host.folder, request.url.replace("/topple/", "/").replace(/\/$/, "/index.html"));
    if (!request.url.startsWith("/topple/") || !existsSync(path)) return response.writeHead(404).end();
    const bytes = readFileSync(path);
    host.sent.push({ url: request.url, bytes: bytes.length });
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}/topple/`;
  host.stop = () => server.close().closeAllConnections();
  context.after(host.stop);
  return host;
}

/** A browser whose pages may have no error, and make no request to another host. */
export async function browse(context, host, { profile = folderOf(), setUp, ...options } = {}) {
  const density = `--force-device-scale-factor=${options.deviceScaleFactor ?? 1}`;
  const args = [...CHROMIUM.args, density];
  const browser = await chromium.launchPersistentContext(profile, { ...CHROMIUM, ...WINDOW, ...options, args });
  const [faults, { origin }] = [[], new URL(host.address)];
  browser.on("weberror", (error) => faults.push(error.error()));
  browser.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  browser.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  browser.setDefaultTimeout(PATIENCE);
  await browser.grantPermissions(["clipboard-read", "clipboard-write"]);
  await browser.addInitScript(noteJobs);
  if (setUp) await browser.addInitScript(setUp);
  context.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  const open = async (address = host.address) => {
    const page = await browser.newPage();
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(address);
    const designer = new Designer(page, { ...WINDOW, ...options });
    await designer.started();
    return designer;
  };
  return { browser, profile, open };
}

/** Runs in the page. Keeps each job that goes to workers in `jobs`, with its last report. */
function noteJobs() {
  window.jobs = new Map();
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.task) {
      const [, name] = new TextDecoder().decode(message.task.subarray(0, 80)).match(/::([A-Z][A-Za-z]+)/);
      if (!jobs.has(message.channel))
        jobs.set(message.channel, { name, ...message, start: performance.now(), reports: [] });
      this.job = jobs.get(message.channel);
    } else if (message === "cancel") {
      this.job.isCancelled = !this.job.end;
    } else {
      this.addEventListener("message", ({ data }) => {
        if (data.progress) this.job.reports[data.number] = data.progress;
        if (data === "done" || data.failed) this.job.end ??= performance.now();
        this.job.failed ??= data.failed;
      });
    }
    return post.call(this, message);
  };
}

/** In MessagePack, the first fraction of a rating is its difficulty. */
export const difficultyOf = ({ lastUpdate }) => Buffer.from(lastUpdate).readDoubleBE(lastUpdate.indexOf(0xcb) + 1);

export class Designer extends Tester {
  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** By its name, in the finder. */
  async command(name) {
    await this.key("Alt+p");
    await this.page.keyboard.insertText(name);
    await this.frames();
    await this.key("Enter");
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.key("Control+Shift+v");
  }

  copied() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Files and folders of this machine. */
  async drop(...files) {
    const input = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await input.send("Input.dispatchDragEvent", {
        type,
        x: 500,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await this.frames();
  }

  /** The text of each stored file, by its project's folder and its path. */
  stored() {
    return this.page.evaluate(async () => {
      const resultOf = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await resultOf(indexedDB.open("topple"));
      const transaction = database.transaction(["projects", "files"]);
      const files = transaction.objectStore("files");
      const requests = [transaction.objectStore("projects").getAll(), files.getAllKeys(), files.getAll()];
      const [projects, keys, values] = await Promise.all(requests.map(resultOf));
      database.close();
      const folderOf = (id) => projects.find((project) => project.id === id)?.folder ?? id;
      const entries = keys.map(([id, path], index) => [`${folderOf(id)}/${path}`, values[index]]);
      return Object.fromEntries(
        entries.filter(([, bytes]) => bytes).map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]),
      );
    });
  }

  untilStored(path, text = "") {
    return eventually(`${text} in ${path}`, async () => (await this.stored())[path]?.includes(text));
  }

  untilTitle(title) {
    return eventually(title, async () => (await this.page.title()) === title);
  }

  /** The last job of that name, once it has ended uncancelled. */
  async job(name) {
    const last = () =>
      this.page.evaluate((name) => {
        const { task, reports, ...job } = [...jobs.values()].findLast((job) => job.name === name) ?? {};
        return { ...job, lastUpdate: [...(reports?.at(-2) ?? [])] };
      }, name);
    await eventually(name, async () => last().then((job) => job.end && !job.isCancelled));
    return last();
  }
}
