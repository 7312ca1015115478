// Verdicts, searches, replays and games, and finding one's way in a large file.

import assert from "node:assert/strict";
import { grid, levelText } from "../levels";
import { eventually } from "./eventually";
import { testsInWindow } from "./workbench";

const small = levelText(grid("BABA IS YOU .", "FLAG IS WIN .", "baba . flag ."));
/** The keys stand on line 2. */
const withKeys = (keys: string, level = small) => level.replace("{\n", `{\n  ${keys},\n`);
/** Only a search shows that the rock always ends up on the flag. */
const plugged = levelText(
  grid("BABA IS YOU wall", "FLAG IS WIN wall", "WALL IS STOP wall", "ROCK IS PUSH wall", "baba . rock flag"),
);
/** No win exists, as the rock that plugs the way ends up on the flag. There are far too many states to prove that. */
const endless = grid(
  "BABA IS YOU . . . . . . . wall wall",
  "WALL IS STOP . . . . . . . rock flag",
  "ROCK IS PUSH . . . . . . . wall wall",
  "FLAG IS WIN . . . . . . . wall .",
  ...Array<string[]>(3).fill([". . . . . . . . . . wall .", ". rock . rock . rock . rock . . wall ."]).flat(),
  ". . . . . . . . . . wall .",
  "baba . . . . . . . . . wall .",
);
const long = grid(...Array<string>(10).fill("wall ".repeat(20)), "BABA IS YOU baba", "FLAG IS WIN flag");
const set = Array.from({ length: 184 }, (_, id) => ({
  id,
  name: id === 77 ? "Swamp" : `A rather long name for room ${id}`,
  ascii: "______\n_B12._\n_F13._\n_b..f_\n______",
}));

const test = testsInWindow({
  files: {
    "long.json": levelText(long),
    "shortcut.json": withKeys('"solution": "rlrr", "expect": {"moves": 4}'),
    "broken.json": withKeys('"solution": "r"'),
    "unread.json": withKeys('"soluton": "rr"'),
    "inert.json": withKeys(
      '"solution": "rr"',
      levelText(grid("BABA IS YOU", "FLAG IS WIN", "baba wall flag", ". . .", ". . .")),
    ),
    "plugged.json": plugged,
    "edited.json": withKeys('"solution": "rr"'),
    "still.json": withKeys('"physics": "none"'),
    "brush.json": small,
    "empty.json": "",
    "endless.json": levelText(endless),
    "minified.json": JSON.stringify({ levels: set }),
    "two.json": `{"levels": [\n${JSON.stringify(set[0])},\n${JSON.stringify(set[1])}\n]}`,
    "babalint.toml": "",
  },
});

test("a long level lists its rules at the top", async (code) => {
  await code.editor.locator(".codelens-decoration", { hasText: /BABA.IS.YOU.*FLAG.IS.WIN/ }).waitFor();
});

test("an unwinnable level and a shortcut are in Problems, until they are mended", async (code) => {
  await code.openWithBoard("plugged.json");
  await code.problemsBecome([/no win exists.*unwinnable/]);
  await code.board.drag([3, 4], [1, 4]);
  await code.problemsBecome([]);
  await code.open("shortcut.json");
  await code.problemsBecome([/there is a shortcut: a win in 2 moves.*rr/]);
  await code.run("View: Toggle Panel Visibility");
});

test("a replay is judged again when the edit behind it is undone", async (code) => {
  await code.openWithBoard("edited.json");
  await code.board.drag([2, 2], [3, 2]);
  await code.board.find("#replays").getByText("Broken solution").click();
  await code.press("End");
  await code.board.says("#caption", /It fails/);
  await code.run("Undo");
  await code.board.shows("#caption", ["Stored solution: move 2 of 2. Won in 2 moves."]);

  await code.openWithBoard("shortcut.json");
  await code.board.find("#shortcuts").getByText("Watch").click();
  await code.press("End");
  await code.board.says("#caption", /This skips your idea: a win in 2 moves/);
  await code.goTo(2, 42);
  await code.press("Delete", "2");
  await code.board.shows("#caption", ["Moves from before the edit: move 2 of 2. Won in 2 moves."]);
});

test("storing the new win is the first quick fix of a broken solution", async (code) => {
  await code.open("broken.json");
  await code.editor.locator(".codelens-decoration").getByText(/Store/).waitFor();
  await code.goTo(2, 16);
  assert.match(await (await code.fixes()).first().innerText(), /^Store the solution/);
  await code.press("Enter");
  await code.textBecomes(withKeys('"solution": "rr"'));
});

test("an unread key has no green verdict, and it and an inert wall have quick fixes", async (code) => {
  await code.openWithBoard("unread.json");
  await code.board.says("#verdict.open", /^Wins in 2 moves.*"soluton" cannot be read/);
  await code.goTo(2, 6);
  await code.fix(/^Write "solution"/);
  await code.board.shows("#verdict.good", ["Wins in 2 moves"]);

  await code.open("inert.json");
  await code.goTo(13, 16);
  await code.fix(/WALL IS STOP/);
  await code.hintsBecome(["→ BABA IS YOU", "→ FLAG IS WIN", "→ WALL IS STOP"]);
});

test("a copy leaves its original, an empty brush places nothing, and painting over says so", async (code) => {
  await code.openWithBoard("brush.json");
  await code.board.select([3, 0], "empty (3, 0)");
  await code.press("Enter", "Enter", "ArrowDown");
  await code.board.shows("#selection", ["empty (3, 1)"]);
  await code.textBecomes(small);

  await code.board.select([0, 2], "baba (0, 2)");
  await code.press("Control+C", "ArrowRight", "Control+V");
  await code.board.shows("#selection", ["baba (1, 2)"]);
  await code.board.select([0, 2], "baba (0, 2)");
  await code.press("Enter");
  await code.page.keyboard.type("rock is push\n");
  await code.board.shows("#note", ["That deleted 3 objects."]);
});

test("a level that cannot be played says why", async (code) => {
  await code.openWithBoard("still.json");
  await code.press("p");
  await code.board.says("#note", /physics is none, so it cannot be played/);
});

test("an empty file offers a starter level", async (code) => {
  await code.open("empty.json");
  await code.run("babalint: Open Board");
  await code.board.says("#empty", /not a level/);
  await code.board.find("#starter").click();
  await code.board.rulesBecome(["BABA IS YOU", "FLAG IS WIN"]);
});

test("a game outlives a click in another level, a stray character, and a look at another level", async (code) => {
  await code.openWithBoard("two.json", 'level 0, "A rather long name for room 0"');
  await code.press("p", "ArrowRight");
  await code.board.says("#caption", /after 1 move/);
  await code.goTo(3, 5);
  await code.goTo(1, 3);
  await code.page.keyboard.type("x");
  await code.board.says("#note", /Your game is kept/);
  await code.press("Backspace");
  await code.board.shows("#note", [""]);
  await code.board.find("#nextLevel").click();
  await code.board.find("#play").waitFor();
  await code.press("PageUp", "ArrowRight");
  await code.board.says("#caption", /after 2 moves/);
});

test("the board shows a long search, which opening the config does not end", async (code) => {
  await code.openWithBoard("endless.json");
  await code.board.find("#solve").getByText("Search longer").click();
  await code.board.says("#verdict", /up to a minute/);
  await code.open("babalint.toml");
  await code.page.keyboard.type('extend-objects = ["moss"]');
  await code.open("endless.json");
  await code.editor.locator(".codelens-decoration", { hasText: /up.to.a.minute/ }).waitFor();
  await code.board.says("#verdict", /up to a minute/);
  await code.board.select([10, 10], "wall (10, 10)");
  await code.press("ArrowUp");
  await code.board.says("#verdict", /^No win/);
  await code.board.find("#solve").getByText("Search longer").click();
  await code.board.find("#stopSearch").click();
  await code.board.find("#solve").waitFor();
});

test("a level of a large set is found by number or name, and its number shows in a narrow pane", async (code) => {
  await code.open("minified.json");
  const lenses = code.editor.locator(".codelens-decoration a");
  await eventually(async () =>
    assert.equal((await lenses.allInnerTexts()).join(), "184 levels · Go to a level…"),
  );
  await lenses.click();
  await code.page.getByPlaceholder("number or name").waitFor();
  await code.choose("swamp", "77");
  await code.board.shows("#title", ['level 77, "Swamp"']);

  await code.page.setViewportSize({ width: 900, height: 900 });
  await code.board.find("#goToLevel").click();
  await code.page.getByPlaceholder("number or name").waitFor();
  await code.choose("140");
  await code.board.says("#title", /^level 140,/);
  const [pane, title] = await code.board
    .find("#title")
    .evaluate(({ clientWidth }) => [innerWidth, clientWidth]);
  assert.ok(pane && title && pane <= 350 && title > 150, `${title} of ${pane}`);
  await code.board.hasFocus();
});
