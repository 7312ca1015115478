// Measures the built pages in Chromium: the time to the first hints, a move, and the search against the binary's.

import { build } from "esbuild";
import { spawnSync } from "node:child_process";
import * as path from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Frame, Page } from "playwright-core";
import { levelText } from "../../vscode/test/levels";
import type { instantiate } from "../src/core/instance";
import type { SearchResult } from "../src/core/protocol";
import { DESKTOP, launch } from "../test/browser";
import { BINARY, builtCore, exported, folderWith, FULL_SIZE, VAST } from "../test/tools";
import { PLAYER, PLAYGROUND, WEB } from "./places";

const LOADS = 9;
const MOVES = 200;
const SEARCHES = 3;
const STATES = 200_000;

const PARTS: Record<string, (browser: Browser) => Promise<void>> = { hints, moves, search };
const LARGE = `33 × 18 with ${FULL_SIZE.objects.length} objects`;

void main(process.argv.slice(2));

/** With no names, runs all parts. */
async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`There is no part ${unknown}. The parts are: ${Object.keys(PARTS).join(" ")}`);
  const browser = await launch();
  console.log("| In Chromium | Median | Target |\n|---|--:|--:|");
  for (const name of names.length > 0 ? names : Object.keys(PARTS)) await PARTS[name]?.(browser);
  await browser.close();
}

function row(what: string, result: string, target: string): void {
  console.log(`| ${what} | ${result} | ${target} |`);
}

async function hints(browser: Browser): Promise<void> {
  row("first hints, from the start of loading", `${(await firstHints(browser)).toFixed(0)} ms`, "1,000 ms");
}

async function moves(browser: Browser): Promise<void> {
  const folder = folderWith({ "large.json": levelText(FULL_SIZE) });
  const pack = await visit(browser, exported(folder));
  row(`a move in a pack, ${LARGE}`, await timeMoves(pack), "16.7 ms");
  await pack.close();
  const playground = await visit(browser, PLAYGROUND);
  row("the same in the playground", await timeMoves(await startPlaying(playground, folder)), "16.7 ms");
  await playground.close();
}

async function search(browser: Browser): Promise<void> {
  const levels = { "10 × 10": VAST, [LARGE]: FULL_SIZE };
  for (const [name, level] of Object.entries(levels))
    row(
      `the search's speed against the binary's, ${name}`,
      await compareSearch(browser, levelText(level)),
      "0.33",
    );
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

async function visit(browser: Browser, file: string, atStart = ""): Promise<Page> {
  const page = await browser.newPage(DESKTOP);
  // tsx wraps each named function in a call to this.
  await page.addInitScript(`globalThis.__name = (named) => named; ${atStart}`);
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** Each load has a new profile, so nothing is cached. */
async function firstHints(browser: Browser): Promise<number> {
  const watch = `globalThis.shown = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector(".hint")) requestAnimationFrame(() => resolve(performance.now()));
  }).observe(document, { childList: true, subtree: true }))`;
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const page = await visit(browser, PLAYGROUND, watch);
    times.push(await page.evaluate<number>("shown"));
    await page.close();
  }
  return median(times);
}

async function startPlaying(page: Page, folder: string): Promise<Frame> {
  await page.setInputFiles("#chooser", path.join(folder, "large.json"));
  const board = page.frameLocator("iframe");
  await board
    .locator("#verdict:not(:text('Searching'))")
    .and(board.locator("body[data-file='large.json'] *"))
    .waitFor();
  await board.locator("#play").click();
  await board.locator("#stop").waitFor();
  return page.frames().at(-1) ?? page.mainFrame();
}

/** From the key to the changed picture, plus the style, layout and paint of the frame that shows it. */
async function timeMoves(page: Page | Frame): Promise<string> {
  await page.locator(".tile").first().waitFor();
  const times = await page.evaluate(async (count) => {
    const stage = document.getElementById("stage") ?? document.body;
    const times: number[] = [];
    for (let move = 0; move < count; move++) {
      await Promise.all(document.getAnimations().map(({ finished }) => finished));
      await new Promise(requestAnimationFrame);
      const pressed = performance.now();
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!stage.querySelector(".sliding")) return;
          observer.disconnect();
          resolve(null);
        });
        observer.observe(stage, { childList: true, subtree: true });
        const key = move % 40 < 20 ? "ArrowRight" : "ArrowLeft";
        stage.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      });
      const changed = performance.now() - pressed;
      await new Promise(requestAnimationFrame);
      const frameStart = performance.now();
      await new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      times.push(changed + performance.now() - frameStart);
    }
    return times;
  }, MOVES);
  const within = times.filter((time) => time <= 1000 / 60).length / times.length;
  return `${median(times).toFixed(1)} ms; ${Math.round(100 * within)}% within a frame`;
}

/** Both run the same search to the same number of states, on one thread. */
async function compareSearch(browser: Browser, text: string): Promise<string> {
  const cwd = folderWith({ "a.json": text });
  const page = await visit(browser, PLAYER);
  const options = { absWorkingDir: WEB, bundle: true, write: false, globalName: "core" } as const;
  const { outputFiles } = await build({ ...options, entryPoints: ["src/core/instance.ts"] });
  await page.evaluate(`${outputFiles[0]?.text ?? ""}; globalThis.instantiate = core.instantiate`);
  const [native, wasm] = [[] as number[], [] as number[]];
  for (let run = 0; run < SEARCHES; run++) {
    const started = performance.now();
    const words = [
      "--cpu-list",
      "0",
      BINARY,
      "solve",
      "--format",
      "json",
      "--memory",
      "512",
      "--states",
      `${STATES}`,
    ];
    const [verdict] = JSON.parse(spawnSync("taskset", words, { cwd }).stdout.toString()) as SearchResult[];
    native.push(performance.now() - started);
    const { time, states } = await page.evaluate(searchInPage, { packed: builtCore(), text, states: STATES });
    if (states !== verdict?.states)
      throw new Error(`The searches differ: ${states} and ${verdict?.states ?? 0} states.`);
    wasm.push(time);
  }
  await page.close();
  return `${(median(native) / median(wasm)).toFixed(2)} (${median(wasm).toFixed(0)} ms against ${median(native).toFixed(0)} ms)`;
}

/** With a module that is compiled anew, as for the first search of a visit. */
async function searchInPage(asked: {
  packed: string;
  text: string;
  states: number;
}): Promise<{ time: number; states: number }> {
  const bytes = Uint8Array.from(atob(asked.packed), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  const ask = await (globalThis as unknown as { instantiate: typeof instantiate }).instantiate(module);
  const [started, params] = [performance.now(), { uri: "a.json", effort: { states: asked.states } }];
  const reply = ask({ changed: { "a.json": { text: asked.text } }, method: "search", params });
  if (!("result" in reply)) throw new Error(JSON.stringify(reply));
  return { time: performance.now() - started, states: (reply.result as SearchResult).states };
}
