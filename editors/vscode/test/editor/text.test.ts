import assert from "node:assert/strict";
import { grid, levelText } from "../levels";
import { testsInWindow } from "./workbench";

const sound = levelText(grid("BABA IS YOU baba", "FLAG IS WIN flag"));
const HINTS = ["→ BABA IS YOU", "→ FLAG IS WIN"];

const test = testsInWindow({
  files: {
    "typo.json": sound.replace("WIN", "WINN"),
    "comma.json": sound.replace('"y": 0},', '"y": 0}'),
    "other.json": '{"width": 3, "name": "not a level",}',
    "restart.json": sound,
    "custom/slime.json": sound.replace("FLAG", "SLIME").replace("flag", "slime"),
    "custom/babalint.toml": "",
  },
});

test("a level has hints and a diagnostic, which a quick fix mends", async (code) => {
  await code.hintsBecome(["→ BABA IS YOU"]);
  await code.problemsBecome([/WINN.*babalint.*unknown-word/]);
  await code.goTo(11, 20);
  await code.page.keyboard.press("Control+.");
  await code.page.locator(".action-widget .monaco-list-row.focused", { hasText: /\bWIN\b/ }).waitFor();
  await code.page.keyboard.press("Enter");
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
  await code.open("babalint.toml");
  await code.page.keyboard.insertText('extend-words = [{ name = "SLIME", role = "noun" }]');
  await code.open("slime.json");
  await code.hintsBecome(["→ BABA IS YOU", "→ SLIME IS WIN"]);
});

test("the bundled server restarts on command", async (code) => {
  await code.open("restart.json");
  await code.run("babalint: Restart Server");
  await code.run("babalint: Show Output");
  await code.page
    .locator(".panel .view-line", { hasText: /Starting.*extensions.*bin.babalint/ })
    .nth(1)
    .waitFor();
  await code.hintsBecome(HINTS);
});
