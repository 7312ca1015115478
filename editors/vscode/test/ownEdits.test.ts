import assert from "node:assert/strict";
import { test } from "node:test";
import { OwnEdits } from "../src/board/ownEdits";

test("a picture that lags only behind the board's own edits is good", () => {
  const edits = new OwnEdits();
  assert.ok(edits.explain(3, 3));
  edits.record(3, 4);
  edits.record(4, 5);
  assert.ok(edits.explain(3, 5));
  assert.ok(edits.explain(4, 5));
});

test("an edit by anyone else spoils every picture before it", () => {
  const edits = new OwnEdits();
  assert.ok(!edits.explain(2, 3));
  edits.record(3, 4);
  assert.ok(!edits.explain(4, 5));
  edits.record(5, 6);
  assert.ok(!edits.explain(4, 6));
  assert.ok(edits.explain(5, 6));
});
