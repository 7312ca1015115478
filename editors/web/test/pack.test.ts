// A pack that the binary has exported, as a player meets it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import type { Page } from "playwright-core";
import { eventually } from "../../vscode/test/editor/eventually";
import { grid, levelText } from "../../vscode/test/levels";
import { PLAYER } from "../scripts/places";
import { causePanic, clipboard, PHONE, pressMoves, says, shows, testsInBrowser } from "./browser";
import { exported, folderWith, FULL_SIZE, LEVELS } from "./tools";

const test = testsInBrowser();
const PACK = path.join(LEVELS, "pack");
const levels = readdirSync(PACK)
  .filter((name) => name.endsWith(".json"))
  .sort()
  .map(
    (name) => JSON.parse(readFileSync(path.join(PACK, name), "utf8")) as { name: string; solution: string },
  );

/** With real touches, which Playwright has only for a tap. */
async function swipe(page: Page, moves: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const ways: Record<string, [number, number]> = { u: [0, -40], d: [0, 40], l: [-40, 0], r: [40, 0] };
  for (const letter of moves) {
    const [x, y] = ways[letter] ?? [];
    if (x === undefined || y === undefined) await page.tap('[data-move="w"]');
    else {
      await session.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ x: 180, y: 200 }],
      });
      await session.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: [{ x: 180 + x, y: 200 + y }],
      });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
  }
}

async function isInSight(page: Page, selector: string): Promise<void> {
  await eventually(async () => {
    const [box, screen] = [await page.locator(selector).boundingBox(), page.viewportSize()];
    assert.ok(box && screen && box.x >= 0 && box.y >= 0, selector);
    assert.ok(box.x + box.width <= screen.width && box.y + box.height <= screen.height, selector);
  });
}

test("the sample pack is played to its end by keyboard, and progress is remembered", async (visit) => {
  const page = await visit(exported(PACK, "--title", "Samples"));
  for (const [index, { name, solution }] of levels.entries()) {
    await shows(page.locator("#title"), [name]);
    await pressMoves(page, solution.slice(0, 3));
    await shows(page.locator("#place"), [`Samples · ${index + 1} of ${levels.length} · 3 moves`]);
    if (index === 1) await page.reload().then(() => says(page.locator("#place"), /2 of 10 · 3 moves/));
    await pressMoves(page, solution.slice(3));
    await says(page.locator("#caption"), new RegExp(`^Won in ${solution.length} moves`));
    await page.keyboard.press("Enter");
  }
  await shows(page.locator("#score:visible"), ["You have won every level."]);
  await page.click("#copy-all");
  await says(page.locator("#notice"), /Copied/);
  const lines = levels.map(({ name, solution }) => `${name} (won): ${solution}`);
  assert.equal(await clipboard(page), ["Samples", ...lines].join("\n"));
  assert.equal(await page.locator("#hint").isVisible(), false);
});

test("a pack in a format of its own is played to its end by touch, on a phone", async (visit) => {
  const page = await visit(exported(path.join(LEVELS, "pond")), PHONE);
  await shows(page.locator("#title"), ["Through the reeds"]);
  for (const part of ["#stage svg", "#rules", "#pad", "#actions"]) await isInSight(page, part);
  for (const letter of "rurrrrrd") await page.tap(`[data-move="${letter}"]`);
  await page.tap("#next");
  await shows(page.locator("#title"), ["A stone to step on"]);
  await swipe(page, "rdulr");
  await says(page.locator("#place"), /5 moves/);
  await page.tap("#restart");
  await swipe(page, "rrrrrr");
  await shows(page.locator("#caption"), ["Won in 6 moves. That was the last one: well played!"]);
  await page.tap("#next");
  await shows(page.locator(".best"), ["✓ 8 moves", "✓ 6 moves"]);
  await page.locator("#level-list button").first().tap();
  await shows(page.locator("#title"), ["Through the reeds"]);
});

test("moves slide, change the rules in force, and can be undone, restarted and copied", async (visit) => {
  const page = await visit(exported(PACK));
  const rules = ["BABA IS YOU", "FLAG IS WIN", "HEDGE IS STOP", "TEXT IS PUSH"];
  await shows(page.locator("#rules li"), rules);
  await pressMoves(page, "dd");
  await says(page.locator("#place"), /2 moves/);
  const slid = async (key: string) => {
    const seen = await page.evaluateHandle(() => {
      const kinds: string[] = [];
      new MutationObserver((changes) => {
        const added = changes.flatMap(({ addedNodes }) => [...addedNodes] as Element[]);
        for (const node of added.filter((each) => each.matches(".sliding")))
          kinds.push(node.firstElementChild?.getAttribute("data-kind") ?? "");
      }).observe(document.querySelector("#stage svg") ?? document, { childList: true });
      return kinds;
    });
    await page.keyboard.press(key);
    await eventually(async () => assert.deepEqual((await seen.jsonValue()).sort(), ["HEDGE", "baba"]));
  };
  await slid("ArrowLeft");
  await shows(page.locator("#rules li"), rules.toSpliced(2, 1));
  await slid("z");
  await shows(page.locator("#rules li"), rules);
  await page.keyboard.press("r");
  await says(page.locator("#place"), /0 moves/);
  await page.keyboard.press("z");
  await page.click("#copy");
  await says(page.locator("#notice"), /Copied your moves/);
  assert.equal(await clipboard(page), "First steps (not won): dd");

  await causePanic(page);
  await pressMoves(page, "l");
  await says(page.locator("#notice"), /has restarted/);
  await pressMoves(page, "lrrrr");
  await says(page.locator("#caption"), /Won in 7 moves/);
});

test("hints follow the stored solution, and search from anywhere else", async (visit) => {
  const page = await visit(exported(PACK, "--hints"));
  await page.click("#hint");
  await shows(page.locator("#caption"), ["Hint: go down, and aim to break HEDGE IS STOP."]);
  await pressMoves(page, "l");
  await page.locator("#banner").waitFor({ state: "hidden" });
  await page.keyboard.press("h");
  await says(page.locator("#caption"), /^Hint: go (down|right)/);
});

test("on a phone, the view follows the player over a full-size board", async (visit) => {
  const page = await visit(exported(folderWith({ "large.json": levelText(FULL_SIZE) })), PHONE);
  await isInSight(page, '.tile [data-kind="baba"]');
  await pressMoves(page, "r".repeat(25));
  await isInSight(page, '.tile[data-x="26"] [data-kind="baba"]');
  await page.tap("#zoom");
  await isInSight(page, "#stage svg");
});

test("names stay text, and a damaged or empty page says so", async (visit) => {
  const name = "</script><img src=x onerror=alert(1)>";
  const level = JSON.stringify({ name, ...grid("BABA IS YOU", "baba . .") });
  const file = exported(folderWith({ "a.json": level }), "--title", name);
  const page = await visit(file);
  await shows(page.locator("#title"), [name]);
  await page.click("#list");
  await shows(page.locator("#pack-title"), [name]);
  assert.equal(await page.locator("img").count(), 0);

  const damaged = readFileSync(file, "utf8").replace(/(id="pack-1"[^>]*>.{40}).{4}/, "$1");
  await says(
    (await visit(path.join(folderWith({ "a.html": damaged }), "a.html"))).locator("#caption"),
    /damaged/,
  );
  await says((await visit(PLAYER)).locator("#caption"), /holds no levels/);
});
