// The playground, as a designer uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { gzipSync } from "node:zlib";
import type { Locator, Page } from "playwright-core";
import { eventually } from "../../vscode/test/editor/eventually";
import { gameFiles, grid, levelText } from "../../vscode/test/levels";
import { PLAYGROUND } from "../scripts/places";
import { causePanic, clipboard, PHONE, pressMoves, says, shows, testsInBrowser } from "./browser";
import { exported, folderWith, LEVELS, VAST } from "./tools";

const test = testsInBrowser();
const SAMPLE = "01-first-steps.json";
const SAMPLE_HINTS = ["→ BABA IS YOU ∞", "→ FLAG IS WIN ∞", "↓ HEDGE IS STOP"];
const SMALL = grid("BABA IS YOU . .", "FLAG IS WIN . .", ". . . . .", "baba . . flag .");

const board = (page: Page, selector: string): Locator => page.frameLocator("iframe").locator(selector);
const tile = (page: Page, x: number, y: number) => board(page, `.tile[data-x="${x}"][data-y="${y}"]`);
const tabs = (page: Page) => page.locator(".tab .name");

async function open(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  await page.locator(".hint").first().waitFor({ state: "attached" });
  const chooser = page.waitForEvent("filechooser");
  await page.click("#open");
  const chosen = Object.entries(files).map(([name, bytes]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(bytes),
  }));
  await (await chooser).setFiles(chosen);
}

/** In the line of an object's kind, after the start of that kind. */
async function putCursor(page: Page, kind: string, start: string): Promise<void> {
  await page.locator(".cm-line", { hasText: kind }).click();
  await page.keyboard.press("Home");
  await pressMoves(page, "r".repeat(`{"kind": "${start}`.length));
}

async function downloaded(
  page: Page,
  start: () => Promise<unknown> = () => page.click("#download"),
): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFileSync(await download.path(), "utf8");
}

test("a typo is found as it is typed, mended by its quick fix, and the work survives a reload", async (visit) => {
  const page = await visit(PLAYGROUND);
  await shows(page.locator(".hint"), SAMPLE_HINTS);
  await shows(page.locator("#problem"), ["No problems"]);
  await putCursor(page, "text:YOU", "text:Y");
  await page.keyboard.press("Delete");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("O");
  await says(page.locator("#problem"), /YUO is not a word; did you mean YOU\? unknown-word/);
  await shows(page.locator(".cm-lintRange-error"), ['"text:YUO"']);
  await says(board(page, "#findings"), /YUO is not a word/);

  await page.reload();
  await page.locator("#fixes button", { hasText: "YOU" }).first().click();
  await shows(page.locator("#problem"), ["No problems"]);
  await shows(page.locator(".hint"), SAMPLE_HINTS);
  assert.equal(await downloaded(page), readFileSync(path.join(LEVELS, "pack", SAMPLE), "utf8"));
});

test("completion offers the word that forms a rule, and hover explains a tile", async (visit) => {
  const page = await visit(PLAYGROUND);
  await page.locator(".cm-line", { hasText: "text:WIN" }).locator(".string").hover();
  await says(page.locator(".hover"), /FLAG IS WIN/);
  await putCursor(page, "text:WIN", "text:");
  for (let letter = 0; letter < 3; letter++) await page.keyboard.press("Delete");
  await page.keyboard.type("PUS");
  await page.locator(".cm-tooltip-autocomplete li", { hasText: "text:PUSH" }).click();
  await says(page.locator(".hint"), /FLAG IS PUSH/);
});

test("a new level is built, played, solved, shared and reopened", async (visit) => {
  const page = await visit(PLAYGROUND);
  await page.click("#new");
  await page.keyboard.press("Enter");
  await shows(tabs(page), [SAMPLE, "level-1.json"]);
  await shows(board(page, "#title"), ["level-1.json"]);

  await board(page, "#brush").fill("wall is stop");
  await page.keyboard.press("Enter");
  await tile(page, 0, 1).click();
  await says(page.locator(".hint"), /WALL IS STOP/);
  await board(page, "#brush").fill("wall");
  await page.keyboard.press("Enter");
  for (const y of [3, 4]) await tile(page, 4, y).click();
  await says(page.locator(".cm-content"), /"wall", "x": 4, "y": 4/);
  await board(page, "#undo").click();
  await shows(board(page, '.tile [data-kind="wall"]'), [""]);

  await board(page, "#play").click();
  await pressMoves(page, "rrrr");
  await shows(board(page, "#caption"), ["Still playing after 4 moves."]);
  await tile(page, 3, 3).locator('[data-kind="baba"]').waitFor();
  await pressMoves(page, "drrrru");
  await shows(board(page, "#caption"), ["Won in 10 moves."]);
  await board(page, "#stop").click();

  await shows(board(page, "#solve"), ["Store"]);
  await board(page, "#solve").click();
  await shows(board(page, "#verdict"), ["Wins in 8 moves"]);
  const text = await downloaded(page);
  assert.match(text, /"solution": "[udr]{8}"/);

  await page.click("#share");
  await says(page.locator("#notice"), /Copied a link/);
  const friend = await visit(await clipboard(page));
  await shows(tabs(friend), ["level-1.json"]);
  await shows(board(friend, "#verdict"), ["Wins in 8 moves"]);
  assert.equal(await downloaded(friend), text);
});

test("a level is reviewed, and a hint given, by workers of their own", async (visit) => {
  const page = await visit(PLAYGROUND);
  await board(page, "button:text-is('Review')").click();
  await says(board(page, "aside"), /Best win: 7 moves, proved the fewest/);
  await board(page, "#play").click();
  await page.keyboard.press("h");
  await says(board(page, "main"), /Hint: go down, and aim to break HEDGE IS STOP/);
});

test("a long search leaves the page free, and ends on Stop or on an edit", async (visit) => {
  const page = await visit(PLAYGROUND);
  await open(page, { "vast.json": levelText(VAST) });
  const search = async () => {
    await says(board(page, "#solve"), /Search longer/);
    await board(page, "#solve").click();
    await says(board(page, "#verdict"), /for up to a minute/);
  };
  const ended = async () => {
    await page.locator("#searching").waitFor({ state: "hidden" });
    await eventually(() => assert.equal(page.workers().length, 1));
  };
  await search();
  await page.click("#stop-search");
  await ended();
  await search();
  await tile(page, 1, 5).click();
  await page.keyboard.press("Delete");
  await ended();
});

test("sketches, Keke sets, the game's files and a config open beside the work", async (visit) => {
  const page = await visit(PLAYGROUND);
  const [binary, metadata] = gameFiles("From the game", SMALL);
  await open(page, { "1level.l": binary, "1level.ld": metadata });
  await shows(board(page, "#title"), ["From the game"]);
  await says(page.locator("#notice"), /1level.l was converted to JSON/);

  const ascii = "________\n_B12..._\n_F13..._\n_b..f.._\n________";
  await open(page, {
    "set.json": JSON.stringify({ levels: [1, 2].map((id) => ({ id, name: `Keke ${id}`, ascii })) }),
  });
  await board(page, "#goToLevel").click();
  await page.keyboard.type("keke 2");
  await page.keyboard.press("Enter");
  await says(board(page, "#title"), /Keke 2/);
  await page.click("#new");
  await page.click("#duplicate");
  await shows(board(page, "#title"), ["Keke 2"]);
  await board(page, "#tools").waitFor();

  const dropped = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["BABA IS YOU\r\nFLAG IS WIN\r\nbaba . flag\r\n"], "sketch.baba"));
    return transfer;
  });
  await page.dispatchEvent("header", "dragenter", { dataTransfer: dropped });
  await page.dispatchEvent("#dropping:visible", "drop", { dataTransfer: dropped });
  await shows(board(page, "#title"), ["sketch.baba"]);
  await shows(board(page, "#solve"), ["Store"]);
  await board(page, "#solve").click();
  await shows(board(page, "#verdict"), ["Wins in 2 moves"]);
  await shows(tabs(page), [SAMPLE, "1level.json", "babalint.toml", "set-1.json", "set.json", "sketch.baba"]);

  await page.getByLabel("Close sketch.baba").click();
  await page.locator("#notice button", { hasText: "Undo" }).click();
  await shows(board(page, "#verdict"), ["Wins in 2 moves"]);
});

test("a damaged link or file gets a message, and loses none of the open work", async (visit) => {
  const page = await visit(PLAYGROUND);
  await open(page, { [SAMPLE]: levelText(SMALL) });
  await says(page.locator("#notice"), /Another 01-first-steps.json is open/);
  const kept = await tabs(page).allTextContents();

  const [binary, metadata] = gameFiles("cut", SMALL);
  const refusals: [Record<string, string | Buffer>, RegExp][] = [
    [{ "photo.json": Buffer.from([0x89, 0x50, 0, 0xff]) }, /photo.json was not opened: this is not UTF-8/],
    [{ "cut.l": binary.subarray(0, 80), "cut.ld": metadata }, /cut.l was not opened/],
    [{ "alone.l": binary }, /alone.l was not opened: .*alone.ld/],
    [{ "alone.ld": metadata }, /together with its .l file/],
    [{ "wide.json": levelText({ ...SMALL, width: 2_000_000 }) }, /wide.json was not opened: .*1,000,000/],
    [{ "heavy.json": " ".repeat(4_000_001) }, /the limit here is 4 MB/],
  ];
  for (const [files, message] of refusals) {
    await open(page, files);
    await says(page.locator("#notice"), message);
  }

  const link = (text: string) => `#level=${gzipSync(text).toString("base64url")}`;
  const links: [string, RegExp][] = [
    [link(`a.json\n${levelText(SMALL)}`).slice(0, -9), /link is damaged/],
    ["#level=%%%", /link is damaged/],
    [link("no name"), /link is damaged/],
    [link(`bomb.json\n${" ".repeat(50_000_000)}`), /bomb.json was not opened: the limit/],
  ];
  for (const [fragment, message] of links) {
    await page.locator("#notice button").click();
    await page.evaluate((hash) => (location.hash = hash), fragment);
    await says(page.locator("#notice"), message);
  }
  await page.reload();
  await shows(tabs(page), kept);
  assert.equal(await downloaded(page), levelText(SMALL));
});

test("names and words stay text", async (visit) => {
  const page = await visit(PLAYGROUND);
  const markup = `"></script><img src=x onerror=alert(1)>`;
  const objects = [...SMALL.objects, { kind: `text:${markup}`, x: 4, y: 0 }, { kind: markup, x: 4, y: 1 }];
  await open(page, { [`"><img src=y>.json`]: JSON.stringify({ ...SMALL, name: markup, objects }) });
  await shows(board(page, "#title"), [markup]);
  await says(page.locator("#problem"), /<img src=x/);
  assert.deepEqual([await page.locator("img[src]").count(), await board(page, "img").count()], [0, 0]);
});

test("a panic in the core restarts its worker, and costs no work", async (visit) => {
  const page = await visit(PLAYGROUND);
  await shows(page.locator(".hint"), SAMPLE_HINTS);
  await shows(page.locator("#problem"), ["No problems"]);
  await causePanic(page);
  await page.locator(".cm-line", { hasText: "text:STOP" }).click();
  await page.keyboard.press("Control+Shift+K");
  await says(page.locator("#notice"), /has restarted.*panicked at/s);
  await eventually(async () => assert.equal(await page.locator(".hint", { hasText: "STOP" }).count(), 0));
  await page.keyboard.press("Control+Z");
  await shows(page.locator(".hint"), SAMPLE_HINTS);
  await shows(board(page, "#verdict"), ["Wins in 7 moves"]);
});

test("its export is the same file as the binary's", async (visit) => {
  const page = await visit(PLAYGROUND);
  await page.click("#new");
  await page.click("#examples");
  await page.click("#export");
  await page.fill("#pack-title", "pack");
  await page.check("#pack-hints");
  const html = await downloaded(page, () => page.click("#exporting .main"));
  assert.ok(html === readFileSync(exported(path.join(LEVELS, "pack"), "--hints"), "utf8"));

  await open(page, { "broken.json": "{" });
  await shows(page.locator(".current .name"), ["broken.json"]);
  await page.click("#export");
  await page.click("#exporting .main");
  await says(page.locator("#notice"), /Nothing was exported: broken.json/);
  await shows((await visit(path.join(folderWith({ "a.html": html }), "a.html"))).locator("#title"), [
    "First steps",
  ]);
});

test("on a phone, the text and the board take turns", async (visit) => {
  const page = await visit(PLAYGROUND, PHONE);
  await tile(page, 4, 0).tap();
  await says(board(page, "#selection"), /^baba/);
  await page.tap("#show-text");
  await page.locator(".hint").first().waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("a review fades what is spare and offers its ways, and a long one can be stopped", async (visit) => {
  const page = await visit(PLAYGROUND);
  const twoWays = grid(". IS WIN . IS WIN", "FLAG . . ROCK . .", "baba flag . . rock rock", "BABA IS YOU");
  await open(page, { "two.json": levelText(twoWays) });
  await shows(board(page, "#title"), ["two.json"]);
  await board(page, "#review").click();
  await says(board(page, "#sections"), /Best win: 3 moves.*2 ways to win.*Not needed: every rock/);
  assert.equal(await board(page, ".thing.spare").count(), 5);
  await board(page, "#sections").getByText("Accept").last().click();
  await says(board(page, "#shortcuts"), /A win in 3 moves forms FLAG IS WIN at move 1/);
  await says(page.locator(".cm-content"), /"expect": \{"forms": \["ROCK IS WIN"\]/);
  await board(page, "#endReview").click();
  await shows(board(page, ".thing.spare"), []);

  await open(page, { "vast.json": levelText(VAST) });
  await shows(board(page, "#title"), ["vast.json"]);
  await board(page, "#review").click();
  await board(page, "#reviewing").waitFor();
  await board(page, "#endReview").getByText("Stop").click();
  await board(page, "#report").waitFor({ state: "hidden" });
});

test("a game gives a hint, and says when no win is left", async (visit) => {
  const page = await visit(PLAYGROUND);
  await open(page, {
    "push.json": levelText(grid("BABA IS YOU .", "FLAG IS . .", ". . WIN .", "flag . baba .")),
  });
  await shows(board(page, "#title"), ["push.json"]);
  await board(page, "#play").click();
  await page.keyboard.press("h");
  await shows(board(page, "#advice"), ["Hint: go up, and aim to form FLAG IS WIN."]);
  await pressMoves(page, "lurl");
  await shows(board(page, "#advice"), ["No win is left after move 3."]);
});
