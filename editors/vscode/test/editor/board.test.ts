// The board as an editor of its document: saving, undo, focus, layout and looks.

import assert from "node:assert/strict";
import { gameFiles, grid, levelText } from "../levels";
import { eventually } from "./eventually";
import { testsInWindow } from "./workbench";

const level = levelText(grid("BABA IS YOU . . .", ". . . . . .", "FLAG IS . . . .", "WIN . . . . baba+flag"));
const withWinAt = (x: number, y: number) => level.replace('"x": 0, "y": 3', `"x": ${x}, "y": ${y}`);
const [ONE_RULE, BOTH_RULES] = [["BABA IS YOU"], ["BABA IS YOU", "FLAG IS WIN"]];
const MARKUP = "<img src=x>";

const kekeSet = `{"levels": [
  {"id": 1, "ascii": "_____\\n_B12_\\n_b.._\\n_____"},
  {"id": 2, "ascii": "_____\\n_F13_\\n_..f_\\n_____"}
]}`;
const [gameBoard, gameMetadata] = gameFiles("swamp", grid("BABA IS YOU", "baba . flag"));
const wide = { ...grid("BABA IS YOU baba", "FLAG IS WIN flag"), width: 33, height: 18 };
wide.objects.push({ kind: "text:STPO", x: 32, y: 17 });

const test = testsInWindow({
  files: {
    ...Object.fromEntries(
      ["drag", "click", "typing", "first", "second"].map((name) => [`${name}.json`, level]),
    ),
    "markup.json": level.replace('"flag"', JSON.stringify(MARKUP)).replace('"baba"', '""'),
    "set.json": kekeSet,
    "wide.json": levelText(wide),
    "skipped.json": level,
    "babalint.toml": 'exclude = ["skipped.json"]\n',
    "swamp.l": gameBoard,
    "swamp.ld": gameMetadata,
    "scanner.l": "%%\n[0-9]+ return NUMBER;\n",
  },
});

test("the lens opens the board, where a drag is an edit that the board's keys save and undo", async (code) => {
  await code.editor.locator(".codelens-decoration a").first().click();
  await code.board.rulesBecome(ONE_RULE);
  await code.board.drag([0, 3], [2, 2]);
  await code.press("Control+S");
  await code.diskBecomes("drag.json", withWinAt(2, 2));
  await code.board.rulesBecome(BOTH_RULES);
  await code.hintsBecome(["→ BABA IS YOU", "→ FLAG IS WIN"]);

  // A key straight after undo is the board's too: it deletes the word, and no character of the text.
  await code.press("Control+Z", "Backspace");
  await code.textBecomes(level.replace(/.*text:WIN.*\n/, ""));
  await code.press("Control+Z");
  await code.textBecomes(level);
  await code.board.hasFocus();
});

test("clicks move the cursor and cycle through a stack, and the board follows the cursor", async (code) => {
  await code.openWithBoard("click.json");
  await code.board.select([5, 3], "baba (5, 3), 1 of 2");
  await code.cursorIsOnLine(11);
  await code.press("Space");
  await code.board.shows("#selection", ["flag (5, 3), 2 of 2"]);
  await code.cursorIsOnLine(12);
  await code.board.find("#rules button").click();
  await code.cursorIsOnLine(6);
  await code.board.select([4, 1], "empty (4, 1)");
  await code.goTo(8, 10);
  await code.board.shows("#selection", ["text:FLAG (0, 2)"]);
});

test("every control has a name for screen readers", async (code) => {
  const unnamed = await code.board
    .find("button, input, dialog, [role=group], [role=application]")
    .evaluateAll((controls: HTMLInputElement[]) =>
      controls
        .filter(
          (control) =>
            !control.ariaLabel &&
            !(control.labels ?? [])[0] &&
            !(control.matches("button") && control.textContent),
        )
        .map((control) => control.id || control.className),
    );
  assert.deepEqual(unnamed, []);
  assert.ok((await code.board.find("button").count()) > 25);
});

test("the board stays up while the JSON is half typed", async (code) => {
  await code.openWithBoard("typing.json");
  await code.board.find('.offer[data-kind="baba"] > svg').waitFor();
  await code.goTo(8, 5);
  await code.page.keyboard.type("oops ");
  await code.board.says("#note", /cannot be read yet/);
  await code.board.rulesBecome(ONE_RULE);

  await code.press("Control+A");
  await code.page.keyboard.insertText("7");
  await code.board.says("#note", /last board/);
  assert.equal(await code.board.find(".tile").count(), 24);
});

test("a Keke set shows the level under the cursor, and turns its pages", async (code) => {
  await code.openWithBoard("set.json", "level 0");
  await code.board.shows("#facts", ["one of 2 · 3 × 2 · view only"]);
  await code.press("PageDown");
  await code.board.rulesBecome(["FLAG IS WIN"]);
  await code.cursorIsOnLine(3);
  await code.goTo(2, 5);
  await code.board.rulesBecome(ONE_RULE);

  await code.board.select([0, 0], "text:BABA (0, 0)");
  await code.press("Delete", "ArrowDown");
  await code.board.shows("#selection", ["baba (0, 1)"]);
  await code.textBecomes(kekeSet);
});

test("markup and an empty kind stay text", async (code) => {
  await code.openWithBoard("markup.json");
  await code.board.find("#findings code").getByText(MARKUP).waitFor();
  assert.equal(await code.board.find("img, image").count(), 0);
  assert.doesNotMatch(await code.board.find("#findings").innerText(), /`/);
  await code.board.select([5, 3], '"" (5, 3), 1 of 2');
});

test("an excluded level says why it has no board", async (code) => {
  await code.open("skipped.json");
  await code.run("babalint: Open Board");
  await code.board.says("#empty", /exclude/);
});

test("a full-size level fits, zooms, and scrolls to a finding and by drag", async (code) => {
  await code.openWithBoard("wide.json");
  await eventually(async () => assert.equal((await code.board.sight()).columns, 33));
  await code.press("+", "+", "+", "+");
  await eventually(async () => assert.ok((await code.board.sight()).letters >= 11));
  const isAtTheEnd = () =>
    code.board
      .find("#stage")
      .evaluate((stage) => stage.scrollWidth - stage.scrollLeft - stage.clientWidth < 40);
  await code.board.find("#findings button").first().click();
  await eventually(async () => assert.ok(await isAtTheEnd()));

  const stage = await code.board.find("#stage").boundingBox();
  assert.ok(stage);
  await code.board.tile(32, 17).hover();
  await code.page.mouse.down();
  await code.page.mouse.move(stage.x + 2, stage.y + stage.height / 2, { steps: 4 });
  await eventually(async () =>
    assert.equal(await code.board.find("#stage").evaluate(({ scrollLeft }) => scrollLeft), 0),
  );
  await code.page.mouse.up();
  await code.board.says("#selection", /STPO \(0, /);
  await code.press("0");
  await eventually(async () => assert.equal((await code.board.sight()).columns, 33));
});

test("the board follows the colour theme, high contrast too", async (code) => {
  for (const [theme, page] of [
    ["Dark High Contrast", /^#000/],
    ["Quiet Light", /^#f/],
  ] as const) {
    await code.chooseTheme(theme);
    await eventually(async () =>
      assert.match((await code.board.find("#stage svg > rect").getAttribute("fill")) ?? "", page),
    );
  }
});

test("the columns stay as they are", async (code) => {
  await code.openWithBoard("first.json");
  // With the board in front, the next file opens over it.
  await code.press("Control+P");
  await code.choose("second.json");
  await code.columnsBecome(["first.json", "second.json"]);
  await code.run("babalint: Open Board");
  await code.columnsBecome(["second.json", "[second.json]"]);

  await code.run("View: Toggle Maximize Editor Group");
  await code.board.drag([0, 3], [2, 2]);
  await code.board.rulesBecome(BOTH_RULES);
  await code.press("Control+Z");
  await code.board.rulesBecome(ONE_RULE);
  assert.ok(await code.editor.isHidden());
  await code.run("View: Toggle Maximize Editor Group");
});

test("a game's file opens as its board, and other .l files as text", async (code) => {
  await code.press("Control+P");
  await code.choose("swamp.l");
  await code.board.shows("#title", ["swamp"]);
  await code.board.rulesBecome(ONE_RULE);
  await code.board.says("#findings", /no-win/);
  await code.open("scanner.l");
  await code.textBecomes("%%\n[0-9]+ return NUMBER;\n");
});

test("an untitled level has a board too", async (code) => {
  await code.run("File: New Untitled Text File");
  await code.editor.and(code.page.locator('.focused[data-uri^="untitled"]')).waitFor();
  await code.run("Change Language Mode");
  await code.page.getByPlaceholder("Select Language Mode").waitFor();
  await code.choose("JSON");
  await code.page.locator(".statusbar").getByText("JSON").waitFor();
  await code.page.keyboard.insertText(JSON.stringify(grid("baba .")));
  await code.run("babalint: Open Board");
  await code.board.shows("#facts", ["2 × 1"]);
  await code.board.drag([0, 0], [1, 0]);
  await code.textBecomes(JSON.stringify(grid(". baba")));
  await code.press("Control+Z");
  await code.textBecomes(JSON.stringify(grid("baba .")));
});

test("the board returns after a reload of the window", async (code) => {
  await code.openWithBoard("click.json");
  await code.reload();
  await code.board.shows("#title", ["click.json"]);
  await code.board.rulesBecome(ONE_RULE);
});
