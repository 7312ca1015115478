// What a user does and sees on the board.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually } from "./eventually";

type Cell = [x: number, y: number];

export class BoardView {
  constructor(private readonly page: Page) {}

  find(selector: string): Locator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame").locator(selector);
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

  async hasFocus(): Promise<void> {
    await eventually(async () => assert.ok(await this.find("body").evaluate(() => document.hasFocus())));
  }
}
