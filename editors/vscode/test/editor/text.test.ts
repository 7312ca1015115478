import assert from "node:assert/strict";
import { grid, levelText } from "../levels";
import { eventually } from "./eventually";
import { testsInWindow } from "./workbench";

const sound = levelText(grid("BABA IS YOU baba", "FLAG IS WIN flag"));
const HINTS = ["→ BABA IS YOU", "→ FLAG IS WIN"];

const LINES = "text_baba 0 0\ntext_is 1 0\ntext_you 2 0\nbaba 0 1\n";

const test = testsInWindow({
  files: {
    "typo.json": sound.replace("WIN", "WINN"),
    "comma.json": sound.replace('"y": 0},', '"y": 0}'),
    "other.json": '{"width": 3, "name": "not a level",}',
    "restart.json": sound,
    "custom/slime.json": sound.replace("FLAG", "SLIME").replace("flag", "slime"),
    "custom/babalint.toml": "",
    "hints.json": levelText(grid("ROCK IS PUSH AND STOP rock", "BABA IS YOU baba . .")),
    "set.json": `{"levels": [{\n  "id": 1,\n  "ascii": "${"_".repeat(22)}\\n_B12.F13.b.f${".".repeat(9)}_\\n${"_".repeat(22)}"\n}]}`,
    "mend.json": sound.replace('"y": 0},', '"y": 0}'),
    "complete.json": sound.replace("text:WIN", ""),
    "rename.json": sound,
    "own/zork.json": sound.replace("FLAG", "ZORK").replace("flag", "zork"),
    "own/babalint.toml": 'words = "words.json"\n',
    "own/words.json": JSON.stringify(
      [
        ["BABA", "noun"],
        ["IS", "operator"],
        ["YOU", "property"],
        ["WIN", "property"],
      ].map(([name, role]) => ({ name, role })),
    ),
    "mapped/babalint.toml": '[[format]]\nfiles = ["*.lvl"]\ntype = "lines"\n',
    "mapped/cave.lvl": LINES,
    "mapped/notes.txt": LINES,
    "sketch.baba": "BABA IS YOU\nbaba . .\n",
  },
});

test("a level has hints and a diagnostic, which a quick fix mends", async (code) => {
  await code.hintsBecome(["→ BABA IS YOU"]);
  await code.problemsBecome([/WINN.*babalint.*unknown-word/]);
  await code.goTo(11, 20);
  await code.fix(/\bWIN\b/);
  await code.textBecomes(sound);
  await code.hintsBecome(HINTS);
  await code.problemsBecome([]);
});

test("a syntax error is listed once, and the hints stay", async (code) => {
  await code.open("comma.json");
  await code.hintsBecome(HINTS);
  // The server publishes a file's findings together, so this one shows that all have arrived.
  await code.goTo(12, 15);
  await code.page.keyboard.type("x");
  await code.problemsBecome([/Expected comma.*json/, /unknown-object/]);
});

test("other JSON gets only VS Code's own features", async (code) => {
  const boardButton = code.page.locator('.editor-actions [aria-label^="Open Board"]');
  await code.open("restart.json");
  await boardButton.waitFor();
  await code.open("other.json");
  await boardButton.waitFor({ state: "detached" });
  await code.problemsBecome([/Trailing comma.*json/]);
  await code.hintsBecome([]);
  assert.equal(await code.editor.locator(".codelens-decoration a").count(), 0);
});

test("an unsaved babalint.toml applies at once", async (code) => {
  await code.open("slime.json");
  await code.hintsBecome(["→ BABA IS YOU"]);
  await code.open("custom/babalint.toml");
  await code.page.keyboard.insertText('extend-words = [{ name = "SLIME", role = "noun" }]');
  await code.open("slime.json");
  await code.hintsBecome(["→ BABA IS YOU", "→ SLIME IS WIN"]);
});

test("the fix for a missing comma is where VS Code shows the error", async (code) => {
  await code.open("mend.json");
  await code.hintsBecome(HINTS);
  await code.goTo(6, 5);
  await code.fix(/comma|,/);
  await code.textBecomes(sound);
});

test("completion starts with the words that form a rule", async (code) => {
  await code.open("complete.json");
  await code.hintsBecome(["→ BABA IS YOU"]);
  await code.goTo(11, 15);
  await code.press("Control+Space");
  const best = code.page.locator(".suggest-widget .monaco-list-row.focused");
  await best.getByText("spells FLAG IS WIN").waitFor();
  await code.page.keyboard.type("win");
  await best.getByText("spells FLAG IS WIN").waitFor();
  await code.press("Enter");
  await code.textBecomes(sound);
});

test("renaming a noun changes its words and its objects", async (code) => {
  await code.open("rename.json");
  await code.hintsBecome(HINTS);
  await code.goTo(5, 22);
  await code.press("F2");
  await code.page.locator(".rename-box input").fill("KEKE");
  await code.press("Enter");
  await code.textBecomes(sound.replace("BABA", "KEKE").replace("baba", "keke"));
});

test("a fix that edits the word list saves it", async (code) => {
  await code.open("zork.json");
  await code.hintsBecome(["→ BABA IS YOU"]);
  await code.goTo(9, 22);
  await code.fix(/noun.*words\.json/);
  await eventually(() => assert.match(code.onDisk("own/words.json"), /ZORK/));
});

test("mapped files and .baba files have hints and a board, and their neighbours nothing", async (code) => {
  await code.open("notes.txt");
  await code.open("sketch.baba");
  await code.hintsBecome(["→ BABA IS YOU"]);
  await code.openWithBoard("cave.lvl");
  await code.hintsBecome(["→ BABA IS YOU"]);
  await code.board.drag([0, 1], [2, 1]);
  await code.textBecomes(LINES.replace("baba 0 1", "baba 2 1"));
  await code.open("notes.txt");
  await code.hintsBecome([]);
});

test("hints are whole and in sight between the Explorer and the board", async (code) => {
  for (const [file, title, hints] of [
    ["hints.json", "hints.json", ["→ ROCK IS PUSH AND STOP", "→ BABA IS YOU"]],
    ["set.json", "level 0", HINTS],
  ] as const) {
    await code.openWithBoard(file, title);
    await eventually(async () => {
      const shown = await code.editor.locator('[class*="dyn-rule"]').allTextContents();
      for (const hint of hints)
        assert.ok(shown.join("").replaceAll("\u00a0", " ").includes(hint), shown.join());
      const edge = (await code.editor.locator(".minimap").boundingBox())?.x ?? 0;
      const ends = await code.editor
        .locator('[class*="dyn-rule"]')
        .evaluateAll((spans) => spans.map((span) => span.getBoundingClientRect().right));
      assert.ok(Math.max(...ends) <= edge, `${Math.max(...ends)} > ${edge}`);
    });
  }
});

test("the bundled server restarts on command", async (code) => {
  await code.open("restart.json");
  await code.run("babalint: Restart Server");
  await eventually(() => {
    const output = code.server.output();
    assert.equal(output.match(/Starting.*extensions.*bin.babalint/g)?.length, 2, output);
  });
  await code.hintsBecome(HINTS);
});
