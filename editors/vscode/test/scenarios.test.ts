import assert from "node:assert/strict";
import { test } from "node:test";
import { newBaba } from "./harness";
import { grid } from "./levels";

test("test_06_horizontal_rule", async (t) => {
  const baba = await newBaba(t, grid("BABA IS YOU . .", ". . . . .", "YOU IS FLAG baba ."));
  assert.deepEqual(await baba.rules(), ["BABA IS YOU", "TEXT IS PUSH"]);
});

test("test_06_crossword_shared_is", async (t) => {
  const baba = await newBaba(t, { width: 3, height: 3, objects: [] });
  await baba.place("text:BABA", 0, 1);
  await baba.place("text:IS", 1, 1);
  await baba.place("text:YOU", 2, 1);
  await baba.place("text:FLAG", 1, 0);
  assert.deepEqual(await baba.rules(), ["BABA IS YOU", "TEXT IS PUSH"]);
  await baba.place("text:WIN", 1, 2);
  assert.deepEqual(await baba.rules(), ["BABA IS YOU", "FLAG IS WIN", "TEXT IS PUSH"]);
});

test("test_06_and_distributes", async (t) => {
  const baba = await newBaba(t, { width: 7, height: 1, objects: [] });
  for (const [x, word] of "BABA AND ROCK IS PUSH AND STOP".split(" ").entries()) {
    await baba.place(`text:${word}`, x, 0);
  }
  assert.deepEqual(await baba.rules(), [
    "BABA IS PUSH",
    "BABA IS STOP",
    "ROCK IS PUSH",
    "ROCK IS STOP",
    "TEXT IS PUSH",
  ]);
});

test("test_06_stacked_text_all_combinations", async (t) => {
  const baba = await newBaba(t, { width: 3, height: 1, objects: [] });
  await baba.place("text:BABA", 0, 0);
  await baba.place("text:ROCK", 0, 0);
  await baba.place("text:IS", 1, 0);
  await baba.place("text:YOU", 2, 0);
  assert.deepEqual(await baba.rules(), ["BABA IS YOU", "ROCK IS YOU", "TEXT IS PUSH"]);
});

test("test_06_default_text_is_push", async (t) => {
  const baba = await newBaba(t, { width: 3, height: 3, objects: [{ kind: "baba", x: 1, y: 1 }] });
  assert.deepEqual(await baba.rules(), ["TEXT IS PUSH"]);
});
