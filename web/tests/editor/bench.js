// Measures the editor in Chromium: node web/tests/editor/bench.js PROGRAM, where that is an optimised `topple`.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folderOf, repository } from "../helpers.js";
import { browse, difficultyOf, serve } from "./designer.js";

/** Not level1: a first visit rates that, so its task may bring the answer along from the cache. */
const LEVELS = ["level13", "level2", "level7", "playroom/mind-the-gap", "pond/the-swing"];
const ROUNDS = 3;

const endings = [];
const context = { after: (ending) => endings.push(ending) };
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const megabytes = (sent) => (sent.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6).toFixed(2);

/** With a budget of one try, all that is left of `solve` is the rating. */
function natively(level) {
  const [start, env] = [performance.now(), { TOPPLE_CACHE: folderOf() }];
  const { stdout } = spawnSync(process.argv[2], ["solve", level, "--budget", "1", "--json"], { env });
  return { seconds: (performance.now() - start) / 1000, difficulty: JSON.parse(stdout).difficulty };
}

/** Runs in the page: the editor's last rating again, by itself. */
async function rateAgain() {
  const { version } = document.body.dataset;
  const [{ Pool }, loading] = await Promise.all([import(`./${version}/pool.js`), import(`./${version}/loading.js`)]);
  window.pool ??= new Pool(await loading.compileEditor(() => {}), await loading.workerScript());
  const [{ task }, start] = [[...jobs.values()].findLast((job) => job.name === "Rate"), performance.now()];
  await new Promise((resolve) => pool.start(task, true, (reply) => reply === "done" && resolve()));
  return (performance.now() - start) / 1000;
}

const host = await serve(context);
const setUp = () =>
  new MutationObserver(() => {
    if (document.getElementById("cover")?.hidden) window.startedAt ??= performance.now();
  }).observe(document, { subtree: true, attributes: true });
const designer = await (await browse(context, host, { setUp })).open();
await designer.page.evaluate(() => navigator.serviceWorker.ready);
const first = host.sent.slice(
  0,
  host.sent.findIndex(({ url }) => url.endsWith("late.bin")),
);
const seconds = (await designer.page.evaluate(() => window.startedAt)) / 1000;
console.log(
  `before the first frame (target 9 MB): ${megabytes(first)} MB, in ${seconds.toFixed(1)} s from this machine`,
);
console.log(`in all (target 13 MB): ${megabytes(host.sent)} MB`);

for (const name of LEVELS) {
  const file = `${name.replace("/", "-")}.txt`;
  const text = readFileSync(join(repository, "levels", `${name}.txt`));
  const level = join(folderOf({ [`levels/${file}`]: text }), "levels", file);
  await designer.drop(join(level, "../.."));
  await designer.untilTitle(`${file.replace(".txt", "")} - Topple`);
  await designer.page.waitForTimeout(2000);
  const [rating] = [await designer.job("Rate"), await designer.job("Solving")];
  await designer.page.waitForTimeout(2000);
  const [native, inBrowser] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    inBrowser.push(await designer.page.evaluate(rateAgain));
    native.push(natively(level));
  }
  const [own, theirs] = [median(inBrowser), median(native.map(({ seconds }) => seconds))];
  const isSame = difficultyOf(rating) === native[0].difficulty;
  const times = `${(own / theirs).toFixed(2)}×, ${own.toFixed(1)} s against ${theirs.toFixed(1)} s`;
  console.log(`rating of ${name} (target 2×): ${times}, with ${isSame ? "the same" : "ANOTHER"} difficulty`);
}
for (const ending of endings.reverse()) await ending();
