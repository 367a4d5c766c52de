// Real touches make every kind of move, and play the other three games, on a phone in both directions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { repository } from "./helpers.js";
import { bundledWith, visit } from "./tester.js";

const SHOTS = "birds booster booster\npig 1050 100 0 body=static\n";
// Its targets are wide, since the goal card's size shifts the view.
const PUZZLE = `@level rules=puzzle view=(0,0,600,600) start=after-moves
@win any slab gone
@win any string gone
toy-block 300 530 0 id=slab size=(500,130) body=static
sweet 300 200 0 id=sweet
@joint rope sweet world anchor_b=(0,-200) id=string cut=true
chute 0 0 0 size=(200,16) tray=true turnable=true
`;

/** Each place is from the window's middle. */
const DIRECTIONS = {
  "on its side": {
    viewport: { width: 844, height: 390 },
    tray: [378, -97],
    view: { middle: [60, 0], size: 390 },
    go: [380, 153],
    sprint: [-310, 135],
  },
  upright: {
    viewport: { width: 390, height: 844 },
    tray: [-151, 378],
    view: { middle: [0, 80], size: 390 },
    go: [153, 380],
    sprint: [-83, 362],
  },
};

/** Plays `level` in a play-test, and returns what the designer gets of that attempt. */
async function attemptAt(level, viewport, story) {
  let attempts;
  await visit(
    bundledWith(level, "one", "--playtest").file,
    { viewport, hasTouch: true, isMobile: true },
    async (tester) => {
      await tester.started();
      await tester.drag([0, 4 - viewport.height / 2]);
      for (let screen = 0; screen < 3; screen++) await tester.key("Enter");
      await story(tester);
      await tester.key("Escape");
      await tester.look("paused");
      ({ attempts } = JSON.parse(readFileSync(await tester.download(() => tester.pressSaveResults()), "utf8")));
    },
  );
  assert.equal(attempts.length, 1);
  const actions = attempts[0].actions.map(([, action]) => action);
  return { ...attempts[0], all: (kind) => actions.flatMap((action) => (action[kind] ? [action[kind]] : [])) };
}

function template(name) {
  return readFileSync(join(repository, "templates", `${name}.txt`), "utf8");
}

for (const [direction, { viewport, tray, view, go, sprint }] of Object.entries(DIRECTIONS)) {
  const inView = (x, y) => [x, y].map((at, axis) => view.middle[axis] + (at / 600 - 0.5) * view.size);

  test(`${direction}, a pull from anywhere shoots, though not a slip or a cancelled one, and a tap boosts`, async () => {
    const { shots } = await attemptAt(SHOTS, viewport, async (tester) => {
      await tester.look("shots");
      await tester.drag([50, 0], [36, 0]);
      await tester.hold([50, 0], [-30, 0]);
      await tester.fingers("touchCancel");
      await tester.hold([50, 0], [20, 50], [0, 86]);
      await tester.fingers("touchStart", [0, 86], [120, -60]);
      await tester.frames(2);
      await tester.touch.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        touchPoints: [{ ...tester.onScreen([120, -60]), id: 1 }],
      });
      await tester.frames(2);
      await tester.look("drawn");
      await tester.letGo();
      await tester.drag([0, 0]);
    });
    assert.equal(shots.length, 1);
    assert.match(shots[0], /^59\.8:1\+\d+$/);
  });

  test(`${direction}, a finger places, turns, starts the world, taps and cuts`, async () => {
    const { shots } = await attemptAt(`${PUZZLE}@win time 600\n`, viewport, async (tester) => {
      await tester.look("puzzle");
      await tester.drag(tray, inView(400, 300), inView(150, 400));
      await tester.look("placed");
      await tester.drag(inView(300, 335), inView(280, 380), inView(250, 420));
      await tester.drag(go);
      await tester.drag(inView(300, 530));
      await tester.drag(inView(150, 100), inView(250, 100), inView(450, 100));
    });
    assert.deepEqual(
      shots.map((move) => move.split(":")[0]),
      ["place", "tap", "cut"],
    );
    assert.match(shots[0], /^place:[^:]+:\d+:\d+:[1-9]\d/);
  });

  test(`${direction}, air hockey takes one press to serve, and steering fires nothing`, async () => {
    const { all } = await attemptAt(template("hockey"), viewport, async (tester) => {
      await tester.look("hockey");
      await tester.drag([-100, 0]);
      await tester.drag([-100, 0], [-120, 40], [-90, -40]);
      await tester.playOn();
      await tester.look("rally");
    });
    assert.equal(all("Press").length, 1);
    assert.ok(all("Points").join("").length >= 12, "three places of the finger");
  });

  test(`${direction}, a finger starts a chase and leads the bug`, async () => {
    const { all } = await attemptAt(template("chase"), viewport, async (tester) => {
      await tester.look("chase");
      await tester.drag([0, 0]);
      await tester.drag([0, 0]);
      await tester.hold([0, 0], [-150, 0]);
      await tester.playOn();
      await tester.look("chased");
      await tester.letGo();
    });
    assert.equal(all("Press").length, 3);
    assert.ok(all("Points").at(-1).length > 30, "the finger's place in the level, as the camera follows the bug");
  });

  test(`${direction}, one finger holds Sprint while another jumps`, async () => {
    const { all } = await attemptAt(template("runner"), viewport, async (tester) => {
      await tester.look("race");
      await tester.drag([100, 0]);
      await tester.hold(sprint, sprint);
      await tester.fingers("touchStart", sprint, [100, 0]);
      await tester.frames();
      await tester.look("sprint");
      await tester.letGo();
      await tester.playOn();
    });
    assert.equal(all("Press").length, 2);
    assert.deepEqual(all("Steer"), [
      [1, 0],
      [0, 0],
    ]);
  });
}
