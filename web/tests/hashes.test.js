// The web player gives the same bits as the native program.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { loadPlayer } from "../built-player.js";
import { repository, topple } from "./helpers.js";

const parts = topple("bundle", join(repository, "levels"), "-o", "-").matchAll(/receive\("game", "([^"]*)"\)/g);
const archive = gunzipSync(Buffer.concat([...parts].map((part) => Buffer.from(part[1], "base64"))));
const files = readdirSync(join(repository, "levels"), { recursive: true }).filter((file) => file.endsWith(".txt"));
const runs = files.map((file) => {
  const key = file.replace(".txt", "");
  const [level, recording] = ["txt", "replay"].map((extension) => join(repository, "levels", `${key}.${extension}`));
  const shots =
    readFileSync(level, "utf8")
      .match(/^@solution (.*)/m)?.[1]
      .split(" ") ?? [];
  const replay = existsSync(recording) ? readFileSync(recording, "utf8") : undefined;
  const flags = replay ? ["--replay", recording] : shots.map((shot) => `--shot=${shot}`);
  return {
    key,
    replay,
    shots,
    isPlayed: flags.length > 0,
    hash: JSON.parse(topple("sim", level, "--json", ...flags)).hash,
  };
});

test("every shipped solution and replay has its native hash", async () => {
  const folder = join(repository, "web", "player");
  const player = await loadPlayer(folder);
  assert.equal(player.versions(), readFileSync(join(folder, "versions"), "utf8").trim());
  assert.ok(runs.filter((run) => run.isPlayed).length >= 20);
  for (const { key, replay, shots, hash } of runs)
    assert.equal(player.simulate(archive, key, replay, shots), hash, key);
});
