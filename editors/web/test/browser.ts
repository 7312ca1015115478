// Real Chromium, on pages that are opened from the disk.

import assert from "node:assert/strict";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { findOnPath } from "../../vscode/src/binary";
import { eventually, PATIENCE_MS } from "../../vscode/test/editor/eventually";
import { WEB } from "../scripts/places";

export const DESKTOP = { viewport: { width: 1366, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export function launch(): Promise<Browser> {
  const executablePath = findOnPath("chromium", process.env.PATH ?? "");
  if (!executablePath) throw new Error("This needs chromium on PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a file or a link in a browser that has never seen it. */
export type Visit = (address: string, screen?: BrowserContextOptions) => Promise<Page>;

/** Each test also fails if a page throws, breaks its own policy, or asks a host for anything. */
export function testsInBrowser(): (name: string, body: (visit: Visit) => Promise<void>) => void {
  let browser: Browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  return (name, body) =>
    void test(name, async () => {
      const [pages, faults] = [[] as Page[], [] as string[]];
      const visit: Visit = async (address, screen = DESKTOP) => {
        const permissions = ["clipboard-read", "clipboard-write"];
        const context = await browser.newContext({ ...screen, permissions });
        context.setDefaultTimeout(PATIENCE_MS);
        context.on(
          "request",
          (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
        );
        context.on("weberror", (error) => faults.push(error.error().message));
        context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        const page = await context.newPage();
        pages.push(page);
        await page.goto(address.startsWith("file:") ? address : pathToFileURL(address).href);
        return page;
      };
      try {
        await body(visit);
        assert.deepEqual(faults, []);
      } catch (error) {
        const picture = path.join(WEB, "test-results", `${name.replaceAll(/\W+/g, "-")}.png`);
        await pages.at(-1)?.screenshot({ path: picture });
        throw error;
      } finally {
        await Promise.all(pages.map((page) => page.context().close()));
      }
    });
}

export async function says(element: Locator, text: RegExp): Promise<void> {
  await eventually(async () => assert.match((await element.allTextContents()).join("\n"), text));
}

export async function shows(elements: Locator, texts: string[]): Promise<void> {
  await eventually(async () => assert.deepEqual(await elements.allTextContents(), texts));
}

export async function pressMoves(page: Page, moves: string): Promise<void> {
  const keys: Record<string, string> = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
  for (const letter of moves) await page.keyboard.press(keys[letter] ?? "Space");
}

export function clipboard(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Makes the next request to each of a page's workers panic in the core, by garbling it on its way in. */
export async function causePanic(page: Page): Promise<void> {
  const garble = "TextEncoder.prototype.encode = () => new Uint8Array([63]); undefined";
  // A search's worker may end meanwhile.
  await Promise.allSettled(page.workers().map((worker) => worker.evaluate(garble)));
}
