import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { throttle } from "../../board/throttle";

test("calls during a run earn exactly one more, after it", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const runs: (() => void)[] = [];
  const request = throttle(10, () => new Promise((finish) => runs.push(finish)));
  const runsAfterFinishing = async () => {
    runs.at(-1)?.();
    await settle();
    t.mock.timers.tick(10);
    return runs.length;
  };

  request();
  request();
  t.mock.timers.tick(10);
  request();
  request();
  t.mock.timers.tick(10);
  assert.equal(runs.length, 1);
  assert.equal(await runsAfterFinishing(), 2);
  assert.equal(await runsAfterFinishing(), 2);
});
