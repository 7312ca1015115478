// What a user does and sees in the VS Code window.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { EXTENSION } from "../../scripts/artifacts";
import { BoardView } from "./boardView";
import { type CodeServer, requireProgram, type Setup, startCodeServer, write } from "./codeServer";
import { eventually, PATIENCE_MS } from "./eventually";

const MAC =
  "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36";

export class Workbench {
  readonly board: BoardView;

  private constructor(
    readonly server: CodeServer,
    private readonly browser: Browser,
    readonly page: Page,
  ) {
    this.board = new BoardView(page);
  }

  static async launch(setup: Setup, screen = { width: 1400, height: 900, scale: 1 }): Promise<Workbench> {
    const executablePath = requireProgram("chromium");
    const server = await startCodeServer(setup);
    let browser: Browser | undefined;
    try {
      browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
      const page = await browser.newPage({
        viewport: screen,
        deviceScaleFactor: screen.scale,
        userAgent: setup.isMac ? MAC : undefined,
      });
      page.setDefaultTimeout(PATIENCE_MS);
      const [file = ""] = Object.keys(setup.files);
      const payload = JSON.stringify([
        ["openFile", `vscode-remote://${server.host}${server.workspace}/${file}`],
      ]);
      await page.goto(
        `http://${server.host}/?${new URLSearchParams({ folder: server.workspace, payload }).toString()}`,
      );
      await page.locator(".view-line").first().waitFor();
      return new Workbench(server, browser, page);
    } catch (error) {
      await browser?.close();
      await server.stop();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
  }

  async reload(): Promise<void> {
    // The first address names a file to open, which would replace the restored editors.
    const { host, workspace } = this.server;
    await this.page.evaluate(
      (url) => history.replaceState(null, "", url),
      `http://${host}/?folder=${workspace}`,
    );
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
  }

  /** The text editor, which is always in the first group. */
  get editor(): Locator {
    return this.page.locator(".editor-group-container").first().locator(".monaco-editor[data-uri]");
  }

  async run(command: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.choose(`>${command}`, command);
  }

  /** Types in the open picker, and takes the row with this label. */
  async choose(query: string, label = query): Promise<void> {
    const picker = this.page.locator(".quick-input-widget");
    await picker.locator(".quick-input-box input").fill(query);
    await picker.locator(".label-name").getByText(label, { exact: true }).first().click();
  }

  async open(file: string): Promise<void> {
    await this.focusText();
    await this.page.keyboard.press("Control+P");
    await this.choose(file, path.basename(file));
    await this.editor.and(this.page.locator(`.focused[data-uri$="/${file}"]`)).waitFor();
  }

  async openWithBoard(file: string, title = file): Promise<void> {
    await this.open(file);
    await this.run("babalint: Open Board");
    await this.board.shows("#title", [title]);
    await this.board.hasFocus();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Opens the list of quick fixes, and returns its rows. */
  async fixes(): Promise<Locator> {
    const rows = this.page.locator(".action-widget .monaco-list-row.action");
    const none = this.page.locator(".monaco-editor-overlaymessage").getByText("No code actions available");
    // VS Code asks by itself too, to light the bulb. That cancels the user's request, which then shows nothing.
    await eventually(async () => {
      await this.editor.locator('.lightBulbWidget:visible, [class*="gutter-lightbulb"]').first().waitFor();
      await this.press("Control+.");
      await rows.or(none).first().waitFor();
      if ((await rows.count()) > 0) return;
      await this.press("Escape");
      await none.waitFor({ state: "detached" });
      assert.fail("No code actions available");
    });
    return rows;
  }

  /** Takes the quick fix with this title. */
  async fix(title: RegExp): Promise<void> {
    const row = (await this.fixes()).filter({ hasText: title }).first();
    await row.waitFor();
    // The list ignores a click until the pointer has moved over it, so the keys choose.
    while (!(await row.evaluate(({ classList }) => classList.contains("focused"))))
      await this.press("ArrowDown");
    await this.press("Enter");
  }

  onDisk(file: string): string {
    return readFileSync(path.join(this.server.workspace, file), "utf8");
  }

  /** Writes a file as another program would. */
  write(file: string, text: string): void {
    write(path.join(this.server.workspace, file), text);
  }

  remove(file: string): void {
    rmSync(path.join(this.server.workspace, file));
  }

  /** Renames the active editor's file in the Explorer. */
  async rename(name: string): Promise<void> {
    await this.run("File: Reveal Active File in Explorer View");
    await this.page.locator(".explorer-folders-view .monaco-list:focus .focused").waitFor();
    await this.press("F2");
    await this.page.locator(".explorer-folders-view input").fill(name);
    await this.press("Enter");
  }

  async diskBecomes(file: string, expected: string): Promise<void> {
    await eventually(() => assert.equal(this.onDisk(file), expected));
  }

  /** Waits for this layout: for each column, the name on its front tab, in brackets if it is a board. */
  async columnsBecome(expected: string[]): Promise<void> {
    await eventually(async () => {
      const columns = await this.page.locator(".editor-group-container").evaluateAll((groups) =>
        groups.map((group) => {
          const name = group.querySelector(".tab.active .label-name")?.textContent ?? "";
          return group.querySelector(".monaco-editor[data-uri]") ? name : `[${name}]`;
        }),
      );
      assert.deepEqual(columns, expected);
    });
  }

  async chooseTheme(theme: string): Promise<void> {
    await this.run("Preferences: Color Theme");
    await this.page.getByPlaceholder("Select Color Theme").waitFor();
    await this.choose(theme);
  }

  async focusText(): Promise<void> {
    await this.page.locator(".editor-group-container").first().locator(".tab.active").click();
    await this.editor.and(this.page.locator(".focused")).waitFor();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.focusText();
    await this.page.keyboard.press("Control+G");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.page.locator(".quick-input-list").getByText(`line ${line}`).waitFor();
    await this.page.keyboard.press("Enter");
    await this.cursorIsOnLine(line);
  }

  async cursorIsOnLine(line: number): Promise<void> {
    await this.editor.locator(".active-line-number").getByText(`${line}`, { exact: true }).waitFor();
  }

  /** The lines on screen, each as its text and its hints. */
  private lines(): Promise<{ text: string; hint: string }[]> {
    return this.editor.locator(".view-lines > .view-line").evaluateAll((lines: HTMLElement[]) =>
      lines
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => {
          const [text = "", hint = ""] = [":not([class*=dyn-rule])", "[class*=dyn-rule]"].map((filter) =>
            Array.from(line.querySelectorAll(`span > span${filter}`), (span) => span.textContent)
              .join("")
              .replaceAll("\u00a0", " ")
              .replaceAll("\u200a", ""),
          );
          return { text, hint: hint.trim() };
        }),
    );
  }

  async textBecomes(expected: string): Promise<void> {
    await eventually(async () =>
      assert.equal((await this.lines()).map(({ text }) => text).join("\n"), expected),
    );
  }

  private async hints(): Promise<string[]> {
    return (await this.lines()).map(({ hint }) => hint).filter(Boolean);
  }

  /** The sentences, without the marks of the permanent ones, which come a moment later. */
  async hintsBecome(expected: string[]): Promise<void> {
    await eventually(async () =>
      assert.deepEqual(
        (await this.hints()).map((hint) => hint.replaceAll(" ∞", "")),
        expected,
      ),
    );
  }

  async markedHintsBecome(expected: string[]): Promise<void> {
    await eventually(async () => assert.deepEqual(await this.hints(), expected));
  }

  /** Waits until the Problems panel lists exactly these for the active file, or for this filter. */
  async problemsBecome(expected: RegExp[], filter?: string): Promise<void> {
    const panel = this.page.locator(".markers-panel");
    if (!(await panel.isVisible())) await this.run("Problems: Focus on Problems View");
    const file = filter ?? path.basename((await this.editor.getAttribute("data-uri")) ?? "");
    await this.page.locator(".panel .viewpane-filter input").fill(file);
    await eventually(async () => {
      const rows = await panel.locator('.monaco-list-row[aria-level="2"]').allTextContents();
      assert.equal(rows.length, expected.length, rows.join("\n"));
      for (const [index, pattern] of expected.entries()) assert.match(rows[index] ?? "", pattern);
    });
  }
}

/** A `test` whose cases share one window. It opens on the first file, and a failure leaves a screenshot. */
export function testsInWindow(
  setup: Setup,
): (name: string, body: (code: Workbench) => Promise<void>) => void {
  let code: Workbench | undefined;
  before(async () => (code = await Workbench.launch(setup)));
  after(() => code?.close());
  return (name, body) =>
    void test(name, async () => {
      assert.ok(code);
      try {
        await body(code);
      } catch (error) {
        await code.page.screenshot({
          path: path.join(EXTENSION, "test-results", `${name.replace(/\W+/g, "-")}.png`),
        });
        await code.page.keyboard.press("Escape");
        throw error;
      }
    });
}
