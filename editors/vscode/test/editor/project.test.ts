// A level and its babalint.toml change together: in the editor, and on disk.

import assert from "node:assert/strict";
import { gameFiles, grid, levelText } from "../levels";
import { BoardView } from "./boardView";
import { eventually } from "./eventually";
import { testsInWindow, type Workbench } from "./workbench";

const room = (last: string) => `BIY.\nFIW.\n${last}\n`;
const FORMAT = `[[format]]
files = ["*.room"]
type = "grid"
legend = { "." = "", B = "text:BABA", I = "text:IS", Y = "text:YOU", F = "text:FLAG", W = "text:WIN", b = "baba", f = "flag" }
`;
const solution = (file: string, moves: string) => `\n[[solution]]\nfile = "${file}"\nmoves = "${moves}"\n`;
const config = (first: string, second: string) =>
  FORMAT + solution("first.room", first) + solution("second.room", second);
const entries = (file: string) =>
  `[[allow]]\nfile = "${file}"\ncode = "half-sentence"\n${solution(file, "r")}`;

const won = grid("BABA IS YOU", "FLAG IS WIN", "baba . flag");
const [wonBoard, wonMetadata] = gameFiles("won", won);
const [lostBoard, lostMetadata] = gameFiles("lost", grid("BABA IS YOU", "FLAG IS WIN", "keke . flag"));

const test = testsInWindow({
  files: {
    "first.room": room("bf.."),
    "second.room": room("bf.."),
    "moving/before.json": levelText(
      grid("BABA IS YOU", "FLAG IS WIN", "baba flag .", "ROCK IS .", ". . PUHS"),
    ),
    "game/won.l": wonBoard,
    "game/won.ld": wonMetadata,
    "game/lost.l": lostBoard,
    "game/lost.ld": lostMetadata,
  },
  settings: { "explorer.confirmDelete": false, "files.enableTrash": false },
});

/** Moves the flag out of the stored solution's reach, and stores the new win from the link. */
async function moveFlagAndStore(code: Workbench): Promise<void> {
  await code.board.drag([1, 2], [3, 2]);
  await code.board.shows("#solve", ["Store"]);
  await code.board.find("#solve").click();
  await code.board.says("#note", /^Stored a win in 3 moves in babalint.toml. Save the level/);
  await code.board.shows("#verdict", ["Wins in 3 moves"]);
}

test("the server starts when a folder with no JSON gets its first config", async (code) => {
  code.write("babalint.toml", config("r1", "r1"));
  await code.hintsBecome(["→ BABA IS YOU", "→ FLAG IS WIN"]);
});

test("a solution for an unsaved board stays off the disk, and undo or revert takes back both", async (code) => {
  await code.openWithBoard("first.room");
  for (const takeBack of [() => code.press("Control+Z"), () => code.run("File: Revert File")]) {
    await moveFlagAndStore(code);
    assert.equal(code.onDisk("babalint.toml"), config("r1", "r1"));
    await takeBack();
    await code.board.shows("#verdict", ["Wins in 1 move"]);
    await code.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
    assert.equal(code.onDisk("babalint.toml"), config("r1", "r1"));
  }
});

test("saving a level saves its solution, and not that of another unsaved level", async (code) => {
  await moveFlagAndStore(code);
  await code.openWithBoard("second.room");
  await moveFlagAndStore(code);
  await code.press("Control+S");
  await code.diskBecomes("babalint.toml", config("r1", "rrr"));
  assert.equal(code.onDisk("second.room"), room("b..f"));

  await code.press("Control+Z", "Control+S");
  await code.diskBecomes("babalint.toml", config("r1", "r1"));
  await code.openWithBoard("first.room");
  await code.press("Control+Z", "Control+Y", "Control+S");
  await code.diskBecomes("babalint.toml", config("rrr", "r1"));
  assert.equal(code.onDisk("first.room"), room("b..f"));
});

test("a renamed level keeps its board and its entries, and its old names leave Problems", async (code) => {
  code.write("moving/babalint.toml", entries("before.json"));
  await code.openWithBoard("before.json");
  for (const name of ["after.json", "last.json"]) {
    await code.rename(name);
    await code.columnsBecome([name, `[${name}]`]);
    await code.board.shows("#title", [name]);
    await code.diskBecomes("moving/babalint.toml", entries(name));
  }
  await code.problemsBecome([/PUHS/], "PUHS");
  await code.run("babalint: Restart Server");
  await code.board.shows("#verdict", ["Wins in 1 move"]);
  await code.problemsBecome([/PUHS/], "PUHS");

  await code.focusText();
  await code.run("File: Reveal Active File in Explorer View");
  await code.page.locator(".explorer-folders-view .monaco-list:focus .focused").waitFor();
  await code.press("Delete");
  await code.problemsBecome([], "PUHS");
});

test("a deleted config stops counting, and the next store makes a new one", async (code) => {
  await code.run("View: Close All Editors");
  code.remove("babalint.toml");
  code.write("game/babalint.toml", "");
  await code.press("Control+P");
  await code.choose("won.l");
  for (const [file, level] of [
    ["game/babalint.toml", "won.l"],
    ["babalint.toml", "game/won.l"],
    ["babalint.toml", "game/won.l"],
  ] as const) {
    await code.board.find("#solve").getByText("Store").click();
    await code.diskBecomes(file, solution(level, "rr").trimStart());
    await code.board.shows("#replays button", ["Stored solution"]);
    code.remove(file);
    await code.board.shows("#replays button", ["Found win"]);
  }
  assert.doesNotMatch(await code.board.find("#help").innerText(), /`/);
});

test("two of the game's levels side by side each get a verdict", async (code) => {
  await code.run("View: New Editor Group to the Right");
  await code.press("Control+P");
  await code.choose("lost.l");
  const boards = [code.board, new BoardView(code.page, 1)];
  await eventually(async () => {
    const verdicts = await Promise.all(boards.map((board) => board.find("#verdict").innerText()));
    assert.match(verdicts.sort().join("|"), /^No win exists.*\|Wins in 2 moves/);
  });
});
