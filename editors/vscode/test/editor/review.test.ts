// The review, accepting a way, and advice in a game.

import assert from "node:assert/strict";
import { grid, levelText } from "../levels";
import { eventually } from "./eventually";
import { testsInWindow, type Workbench } from "./workbench";

// Either noun can be pushed up to IS WIN. The way by the rock is longer, so all its parts are spare.
const level = levelText(
  grid(". IS WIN . IS WIN", "FLAG . . ROCK . .", "baba flag . . rock rock", "BABA IS YOU"),
);
// Pushed to the right, WIN is stuck against the edge.
const push = levelText(grid("BABA IS YOU .", "FLAG IS . .", ". . WIN .", "flag . baba ."));
const test = testsInWindow({ files: { "a.json": level, "push.json": push } });

function faded({ board, editor }: Workbench, things: number): Promise<void> {
  return eventually(async () => {
    assert.equal(await board.find(".thing.spare").count(), things);
    assert.equal((await editor.locator(".squiggly-inline-unnecessary").count()) > 0, things > 0);
  });
}

test("the lens reviews the level, whose spare things are faded until an edit", async (code) => {
  // VS Code drops a click that comes while it is renewing the lenses.
  await eventually(async () => {
    await code.editor.locator(".codelens-decoration").getByText("Review").click();
    await code.page.locator(".editor-group-container").nth(1).waitFor({ timeout: 5000 });
  });
  await code.board.says("#sections", /Best win: 3 moves.*2 ways to win.*Not needed: every rock/);
  await faded(code, 5);
  await code.board.drag([1, 2], [2, 2]);
  await code.board.find("#report").waitFor({ state: "hidden" });
  await faded(code, 0);
  await code.press("Control+Z");
  await faded(code, 5);
});

test("a way is watched and accepted, as one edit, and the other becomes a shortcut", async (code) => {
  await code.board.find("#sections").getByText("Watch").last().click();
  await code.press("End");
  await code.board.shows("#caption", ["Way 2: move 6 of 6. Won in 6 moves."]);
  await code.press("a");
  await code.board.says("#shortcuts", /A win in 3 moves forms FLAG IS WIN at move 1/);
  await code.press("Escape");
  await code.board.find("#shortcuts").getByText("Accept").click();
  await code.board.shows("#shortcuts li, #sections .link:text('Accept')", []);
  await code.press("Control+Z", "Control+Z", "r");
  await faded(code, 0);
  await code.textBecomes(level);
});

test("the palette reviews a level, whose game gives a hint, and says when no win is left", async (code) => {
  await code.open("push.json");
  await code.run("babalint: Review Level");
  await code.board.says("#sections", /Best win: 4 moves/);
  await code.board.hasFocus();
  await code.press("p", "h");
  await code.board.shows("#advice", ["Hint: go up, and aim to form FLAG IS WIN."]);
  await code.press("ArrowLeft");
  await code.board.shows("#advice", [""]);
  await code.press("ArrowUp", "ArrowRight", "ArrowLeft");
  await code.board.says("#advice", /^No win is left after move 3\.$/);
  await code.press("r");
  await code.board.shows("#advice", [""]);
});
