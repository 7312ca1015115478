import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import * as path from "node:path";
import { grid, levelText } from "../levels";
import { eventually } from "./eventually";
import { testsInWindow } from "./workbench";

const level = levelText(grid("BABA IS YOU . . .", ". . . . . .", "FLAG IS . . . .", "WIN . . . . baba+flag"));
const withWinAt = (x: number, y: number) => level.replace('"x": 0, "y": 3', `"x": ${x}, "y": ${y}`);
const RULES = ["BABA IS YOU", "TEXT IS PUSH"];
const RULES_WITH_WIN = ["BABA IS YOU", "FLAG IS WIN", "TEXT IS PUSH"];
const MARKUP = "<img src=x>";

const kekeSet = `{"levels": [
  {"id": 1, "ascii": "_____\\n_B12_\\n_b.._\\n_____"},
  {"id": 2, "ascii": "_____\\n_F13_\\n_..f_\\n_____"}
]}`;
const copies = ["drag", "click", "keys", "add", "delete", "typing", "stale", "theme"];

const test = testsInWindow({
  files: {
    ...Object.fromEntries(copies.map((name) => [`${name}.json`, level])),
    "markup.json": level.replace('"flag"', JSON.stringify(MARKUP)),
    "set.json": kekeSet,
    "other.json": '{"name": "not a level"}',
  },
});

test("the lens opens the board, and a dragged word makes a rule", async (code) => {
  await code.editor.locator(".codelens-decoration a").click();
  await code.board.shows(".rule", RULES);
  await code.board.drag([0, 3], [2, 2]);
  await code.textBecomes(withWinAt(2, 2));
  await code.board.shows(".rule", RULES_WITH_WIN);
  await code.hintsBecome(["→ BABA IS YOU", "→ FLAG IS WIN"]);

  await code.page.keyboard.press("Control+Z");
  await code.textBecomes(level);
  await code.board.shows(".rule", RULES);
  await code.board.hasFocus();
});

test("clicks move the cursor and cycle through a stack, and the board follows the cursor", async (code) => {
  await code.openWithBoard("click.json");
  await code.board.select([5, 3], "baba (5, 3), 1 of 2");
  await code.cursorIsOnLine(11);
  await code.board.select([5, 3], "flag (5, 3), 2 of 2");
  await code.cursorIsOnLine(12);
  await code.board.select([5, 3], "baba (5, 3), 1 of 2");
  await code.board.find("#rules button").click();
  await code.cursorIsOnLine(6);
  await code.board.select([4, 1], "empty (4, 1)");
  await code.goTo(8, 10);
  await code.board.shows("#selection", ["text:FLAG (0, 2)"]);
});

test("every one of a burst of arrow keys is one edit", async (code) => {
  await code.openWithBoard("keys.json");
  await code.board.select([0, 3], "text:WIN (0, 3)");
  for (const key of ["Right", "Right", "Right", "Up", "Left"]) await code.page.keyboard.press(`Arrow${key}`);
  await code.textBecomes(withWinAt(2, 2));
  await code.board.shows(".rule", RULES_WITH_WIN);

  await code.page.keyboard.press("Control+Z");
  await code.textBecomes(withWinAt(3, 2));
  await code.board.hasFocus();
  await code.page.keyboard.press("Control+Shift+Z");
  await code.textBecomes(withWinAt(2, 2));
  await code.board.hasFocus();

  await code.page.keyboard.press("ArrowDown");
  await code.page.keyboard.press("ArrowDown");
  await code.board.shows("#note", ["That tile is off the board."]);
  await code.textBecomes(withWinAt(2, 3));
});

test("a word is added on an empty tile, the best offer first", async (code) => {
  await code.openWithBoard("add.json");
  await code.board.tile(2, 2).dblclick();
  await code.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: "FLAG IS" }).waitFor();
  await code.choose("text:STOP");
  await code.textBecomes(level.replace("}\n  ]", '},\n    {"kind": "text:STOP", "x": 2, "y": 2}\n  ]'));
  await code.board.shows(".rule", ["BABA IS YOU", "FLAG IS STOP", "TEXT IS PUSH"]);
  await code.board.shows("#selection", ["text:STOP (2, 2)"]);
  await code.board.find("#undo").click();
  await code.textBecomes(level);
  await code.board.hasFocus();
});

test("the keyboard alone deletes an object, and a second press spares its neighbour", async (code) => {
  await code.openWithBoard("delete.json");
  await code.board.select([0, 0], "text:BABA (0, 0)");
  for (const key of ["Escape", "ArrowRight", "ArrowRight", "Space", "Delete", "Delete", "ArrowRight"]) {
    await code.page.keyboard.press(key);
  }
  await code.board.shows("#selection", ["empty (3, 0)"]);
  await code.textBecomes(level.replace(/.*text:YOU.*\n/, ""));
  await code.board.shows(".rule", ["TEXT IS PUSH"]);
  await code.page.keyboard.press("Control+Z");
  await code.textBecomes(level);
  await code.board.hasFocus();
});

test("a drop is refused if the text changed during the drag", async (code) => {
  await code.openWithBoard("stale.json");
  await code.board.carry([0, 3], [2, 2]);
  const changed = level.replace(/.*text:BABA.*\n/, "");
  writeFileSync(path.join(code.server.workspace, "stale.json"), changed);
  await code.board.shows(".rule", ["TEXT IS PUSH"]);
  await code.page.mouse.up();
  await code.board.shows("#note", ["The text has changed, so that edit was not made."]);
  await code.textBecomes(changed);
});

test("the board stays up while the JSON is half typed", async (code) => {
  await code.openWithBoard("typing.json");
  await code.goTo(8, 5);
  await code.page.keyboard.type("oops ");
  await code.board.find("#note").getByText("cannot be read yet").waitFor();
  await code.board.shows(".rule", RULES);

  await code.page.keyboard.press("Control+A");
  await code.page.keyboard.insertText("7");
  await code.page.keyboard.press("Control+A");
  await code.textBecomes("7");
  await code.board.find("#note").getByText("last board").waitFor();
  await code.board.shows(".rule", RULES);
  assert.equal(await code.board.find(".tile").count(), 24);
});

test("a Keke set shows the level under the cursor, and cannot be edited", async (code) => {
  await code.open("set.json");
  await code.run("babalint: Open Board");
  await code.board.shows(".rule", RULES);
  await code.board.find("#facts").getByText("view only").waitFor();
  await code.goTo(3, 5);
  await code.board.shows(".rule", ["FLAG IS WIN", "TEXT IS PUSH"]);
  assert.ok(await code.board.find("#tools").isHidden());

  await code.board.drag([0, 0], [1, 1]);
  await code.board.select([0, 0], "text:FLAG (0, 0)");
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.press("ArrowDown");
  await code.board.shows("#selection", ["empty (0, 1)"]);
  await code.textBecomes(kekeSet);
});

test("markup in a level stays text, and other JSON leaves the board alone", async (code) => {
  await code.openWithBoard("markup.json");
  await code.board.find("#findings").getByText(MARKUP).waitFor();
  assert.equal(await code.board.find("img, image").count(), 0);

  await code.open("other.json");
  await code.board.select([0, 0], "text:BABA (0, 0)");
  await code.board.shows("#title", ["markup.json"]);
  await code.cursorIsOnLine(5);
});

test("an untitled level has a board too", async (code) => {
  await code.focusText();
  await code.run("File: New Untitled Text File");
  await code.editor.and(code.page.locator('.focused[data-uri^="untitled"]')).waitFor();
  await code.run("Change Language Mode");
  await code.page.getByPlaceholder("Select Language Mode").waitFor();
  await code.choose("JSON");
  await code.page.locator(".statusbar").getByText("JSON").waitFor();
  await code.page.keyboard.insertText(JSON.stringify(grid("baba .")));
  await code.board.shows("#facts", ["2 × 1"]);
  await code.board.drag([0, 0], [1, 0]);
  await code.textBecomes(JSON.stringify(grid(". baba")));
});

test("the board follows the colour theme", async (code) => {
  await code.openWithBoard("theme.json");
  for (const [theme, isDark] of [
    ["Abyss", true],
    ["Quiet Light", false],
  ] as const) {
    await code.run("Preferences: Color Theme");
    await code.page.getByPlaceholder("Select Color Theme").waitFor();
    await code.choose(theme);
    await eventually(async () => {
      const background = await code.board.find("svg > rect").getAttribute("fill");
      assert.match(background ?? "", isDark ? /^#[0-3]/ : /^#[c-f]/);
    });
  }
});

test("the board returns after a reload of the window", async (code) => {
  await code.openWithBoard("click.json");
  await code.reload();
  await code.board.shows("#title", ["click.json"]);
  await code.board.shows(".rule", RULES);
});
