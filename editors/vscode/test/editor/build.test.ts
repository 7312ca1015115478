// Building and playing a level on the board.

import assert from "node:assert/strict";
import { grid, type Level, levelText } from "../levels";
import { eventually } from "./eventually";
import { testsInWindow, type Workbench } from "./workbench";

const PUZZLE = grid(
  "wall wall wall wall wall wall  wall wall wall wall wall wall",
  "wall BABA IS   YOU  .    .     water .   FLAG IS   WIN  wall",
  "wall .    .    .    .    .     water .   .    .    .    wall",
  "wall .    baba .    rock .     water .   .    flag .    wall",
  "wall .    .    .    .    .     water .   .    .    .    wall",
  "wall ROCK IS   PUSH .    .     water .   .    .    .    wall",
  "wall WALL IS   STOP .    .     water .   WATER IS  SINK wall",
  "wall wall wall wall wall wall  wall wall wall wall wall wall",
);
const SMALL = ["BABA IS YOU . .", "FLAG IS WIN . .", "baba . flag . ."];
const small = levelText(grid(...SMALL));
const marked = (x: number) => `[[allow]]\nfile = "marked.json"\ncode = "unknown-object"\ncell = [${x}, 2]\n`;

const test = testsInWindow({
  files: {
    "new.json": levelText({ width: 9, height: 5, objects: [] }),
    ...Object.fromEntries(["select", "lines", "play"].map((name) => [`${name}.json`, small])),
    "stray.json": small.replace('"baba", "x": 0', '"baba", "x": -2'),
    "broken.json": small.replace("{\n", '{\n  "solution": "rl",\n'),
    "marked.json": small.replace('"flag"', '"thingy"'),
    "babalint.toml": marked(2),
  },
});

/** Saves with the board's key, and waits for this board on the disk, whatever the order of its objects. */
async function savedBecomes(code: Workbench, file: string, expected: Level): Promise<void> {
  const summary = ({ width, height, objects }: Level) => [
    width,
    height,
    objects.map(({ kind, x, y }) => `${x} ${y} ${kind}`).sort(),
  ];
  await code.press("Control+S");
  await eventually(() =>
    assert.deepEqual(summary(JSON.parse(code.onDisk(file)) as Level), summary(expected)),
  );
}

test("a walled 12 × 8 puzzle takes 26 actions", async (code) => {
  await code.editor.locator(".codelens-decoration a").first().click();
  const { board, page } = code;
  // An action is a click, a drag, a key, or an entry in a field.
  const enter =
    (text: string, end = "Enter") =>
    () =>
      page.keyboard.type(text).then(() => code.press(end));
  const key = (name: string) => () => code.press(name);
  const drag = (from: [number, number], to: [number, number]) => () => board.drag(from, to);
  const put = (x: number, y: number, text: string) => [() => board.tile(x, y).dblclick(), enter(text)];
  const actions = [
    () => board.find("#size").click(),
    enter("12", "Tab"),
    enter("8"),
    ...put(1, 1, "baba is you"),
    ...put(8, 1, "flag is win"),
    ...put(1, 5, "rock is push"),
    ...put(1, 6, "wall is stop"),
    ...put(8, 6, "water is sink"),
    ...put(2, 3, "baba"),
    ...put(4, 3, "rock"),
    ...put(9, 3, "flag"),
    key("b"),
    enter("water"),
    drag([6, 1], [6, 6]),
    key("o"),
    key("b"),
    enter("wall"),
    drag([0, 0], [11, 7]),
  ];
  assert.equal(actions.length, 26);
  await page.locator("iframe.webview").waitFor();
  for (const action of actions) {
    await action();
    await board.find("#level:not([aria-busy=true])").waitFor();
  }
  await savedBecomes(code, "new.json", PUZZLE);

  await code.press("Control+Z");
  await savedBecomes(code, "new.json", {
    ...PUZZLE,
    objects: PUZZLE.objects.filter(({ kind }) => kind !== "wall"),
  });
});

test("a sentence and an area are moved, copied and erased, however fast the keys come", async (code) => {
  await code.openWithBoard("select.json");
  await code.board.tile(1, 0).dblclick();
  await code.press("ArrowRight", "ArrowRight", "ArrowRight");
  await code.board.shows("#note", ["That tile is off the board."]);
  await code.press("Control+Z");
  await savedBecomes(code, "select.json", grid(". BABA IS YOU .", "FLAG IS WIN . .", "baba . flag . ."));

  await code.board.drag([3, 2], [2, 1]);
  await code.board.shows("#selection", ["2 objects in 2 × 2 to (2, 1)"]);
  await code.press("Control+C", "ArrowRight", "ArrowRight", "Control+V", "e");
  await code.board.drag([0, 2], [2, 2]);
  await savedBecomes(code, "select.json", grid(". BABA IS YOU .", "FLAG IS WIN . WIN", ". . . . flag"));
});

test("keys insert and remove lines, paint a marked area, and turn an object", async (code) => {
  await code.openWithBoard("lines.json");
  await code.board.select([0, 2], "baba (0, 2)");
  await code.press("t");
  await code.board.shows("#selection", ["baba (0, 2), facing down"]);
  await code.press("n", "Shift+ArrowRight", "Shift+ArrowRight", "Enter");
  await code.page.keyboard.type("wall\n");
  await code.press("ArrowRight", "Shift+X");
  await savedBecomes(
    code,
    "lines.json",
    grid("BABA IS YOU .", "FLAG IS WIN .", "wall wall wall .", "baba . flag ."),
  );
});

test("arrow keys bring back an object that is off the board", async (code) => {
  await code.openWithBoard("stray.json");
  await code.board.select([-2, 2], "baba (-2, 2)");
  await code.press("ArrowRight", "ArrowRight");
  await code.textBecomes(small);
});

test("a mark in the config moves along, and is saved with the level", async (code) => {
  await code.openWithBoard("marked.json");
  await code.board.drag([2, 2], [4, 2]);
  await code.press("Control+S");
  await code.diskBecomes("babalint.toml", marked(4));
});

test("play follows the keys, leaves the file alone, and offers to store a win", async (code) => {
  await code.openWithBoard("play.json");
  await code.board.says("#verdict", /2 moves/);
  await code.press(
    "p",
    "ArrowRight",
    "ArrowDown",
    "Space",
    "z",
    "Control+Z",
    "r",
    "ArrowRight",
    "ArrowRight",
  );
  await code.board.says("#caption", /Won in 2 moves/);
  await code.textBecomes(small);
  await code.board.find("#store").click();
  await code.press("Control+S");
  await eventually(() => assert.match(code.onDisk("play.json"), /"solution": "rr"/));
  await code.board.find("#store").waitFor({ state: "hidden" });
});

test("a broken solution can be stepped through, and played on from there", async (code) => {
  await code.openWithBoard("broken.json");
  await code.board.says("#verdict", /stored solution/);
  await code.board.find("#replays button").first().click();
  await code.press("End");
  await code.board.says("#caption", /move 2 of 2\. \w/);
  await code.press("ArrowLeft", "Enter", "ArrowRight");
  await code.board.says("#caption", /Won in 2 moves/);
  await code.press("Escape");
  await code.board.find("#tools").waitFor();
});
