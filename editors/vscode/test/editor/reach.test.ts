// What can never be broken, what can form, and where a word can go.

import assert from "node:assert/strict";
import { grid, levelText } from "../levels";
import { eventually } from "./eventually";
import { testsInWindow } from "./workbench";

// The first row can never move, and KEY can only slide along the bottom edge.
const level = grid(
  "BABA IS YOU . . . .",
  ". . . . . . .",
  ". FLAG IS WIN . . .",
  ". . . . . . .",
  "ROCK IS . . . . .",
  ". . . . . . .",
  "baba rock flag . KEY . .",
);
const test = testsInWindow({ files: { "a.json": levelText(level) } });

test("a permanent rule is marked in the text and on the board, which lists what can form", async (code) => {
  await code.markedHintsBecome(["→ BABA IS YOU ∞", "→ FLAG IS WIN"]);
  await code.openWithBoard("a.json");
  await code.board.shows("#rules .row:has(.aside)", ["→BABA IS YOUpermanent"]);
  await code.board.says("#possible", /ROCK IS WIN/);
});

test("choosing a word shades the tiles that it can reach", async (code) => {
  const shades = (count: number) =>
    eventually(async () => assert.equal(await code.board.find(".reach rect").count(), count));
  await code.board.select([4, 6], "text:KEY (4, 6)");
  await shades(7);
  await code.board.select([0, 0], "text:BABA (0, 0)");
  await shades(1);
  await code.board.select([1, 6], "rock (1, 6)");
  await shades(0);
});

test("the mark goes when an edit lets the rule be broken", async (code) => {
  await code.board.tile(1, 0).dblclick();
  await code.board.drag([1, 0], [5, 1]);
  await code.markedHintsBecome(["→ BABA IS YOU", "→ FLAG IS WIN"]);
  await code.board.shows("#rules .aside", []);
});
