import assert from "node:assert/strict";
import { grid, levelText } from "../levels";
import { testsInWindow } from "./workbench";

const board = (row: string) => levelText(grid("BABA IS YOU", row));
const test = testsInWindow({ isMac: true, files: { "level.json": board("baba . .") } });

test("the board's keys work in their macOS form", async (code) => {
  await code.editor.locator(".codelens-decoration a").first().click();
  await code.board.drag([0, 1], [1, 1]);
  await code.textBecomes(board(". baba ."));
  await code.press("Meta+Z");
  await code.textBecomes(board("baba . ."));
  await code.press("Meta+Shift+Z", "Meta+C", "Backspace", "ArrowRight", "Meta+V", "Meta+S");
  await code.diskBecomes("level.json", board(". . baba"));

  await code.page.keyboard.down("Alt");
  await code.board.drag([2, 1], [0, 1]);
  await code.page.keyboard.up("Alt");
  await code.board.shows("#selection", ["baba (0, 1)"]);
  await code.press("Meta+A");
  await code.board.says("#selection", /^5 objects/);
  assert.equal(await code.board.find("#redo").getAttribute("title"), "Redo (⇧⌘Z)");
});
