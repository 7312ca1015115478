// What a user does and sees on the board.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually } from "./eventually";

type Cell = [x: number, y: number];

export class BoardView {
  constructor(
    private readonly page: Page,
    /** Which board, when several are in sight. */
    private readonly index = 0,
  ) {}

  find(selector: string): Locator {
    const frame = this.page.locator("iframe.webview:visible").nth(this.index).contentFrame();
    return frame.frameLocator("#active-frame").locator(selector);
  }

  tile(...[x, y]: Cell): Locator {
    return this.find(`.tile[data-x="${x}"][data-y="${y}"]`);
  }

  async shows(selector: string, texts: string[]): Promise<void> {
    await eventually(async () => assert.deepEqual(await this.find(selector).allTextContents(), texts));
  }

  async select(cell: Cell, caption: string): Promise<void> {
    await this.tile(...cell).click();
    await this.shows("#selection", [caption]);
  }

  /** Leaves the button down. */
  async carry(from: Cell, to: Cell): Promise<void> {
    await this.tile(...from).hover();
    const target = await this.tile(...to).boundingBox();
    assert.ok(target);
    await this.page.mouse.down();
    await this.page.mouse.move(target.x + target.width / 2, target.y + target.height / 2, { steps: 4 });
  }

  async drag(from: Cell, to: Cell): Promise<void> {
    await this.carry(from, to);
    await this.page.mouse.up();
  }

  /** The rules in the list, without the one that every level has. */
  rulesBecome(rules: string[]): Promise<void> {
    return this.shows(".rule:not(:text-is('TEXT IS PUSH'))", rules);
  }

  async says(selector: string, text: RegExp): Promise<void> {
    await eventually(async () => assert.match((await this.find(selector).textContent()) ?? "", text));
  }

  /** How many of the picture's columns are wholly in sight, and the height of its smallest word in pixels. */
  sight(): Promise<{ columns: number; letters: number }> {
    return this.find("#stage").evaluate((stage) => {
      const view = stage.getBoundingClientRect();
      const tiles = Array.from(stage.querySelectorAll('.tile[data-y="0"]'), (tile) =>
        tile.getBoundingClientRect(),
      );
      const words = Array.from(stage.querySelectorAll<SVGTextElement>(".thing text:not(.label)"));
      return {
        columns: tiles.filter(({ left, right }) => left >= view.left && right <= view.right).length,
        letters: Math.min(
          ...words.map((word) => parseFloat(getComputedStyle(word).fontSize) * (word.getScreenCTM()?.a ?? 0)),
        ),
      };
    });
  }

  async hasFocus(): Promise<void> {
    await eventually(async () => assert.ok(await this.find("body").evaluate(() => document.hasFocus())));
  }
}
