import { messageOf } from "../errors";
import type { Board, BoardObject, Cell } from "../protocol";
import { pickKind } from "./kindPicker";
import type { LevelText } from "./levelText";
import type { Action } from "./messages";
import { isSameCell, nextInStack, selectedObject, stackAt } from "./selection";

/** Turns what the author does on one document's board into cursor moves and edits. */
export class Controller {
  /** A tile chosen on the board. Without one, the object under the text cursor is selected. */
  tile: Cell | undefined;
  private refused: { reason: string; version: number } | undefined;
  private actions = Promise.resolve();

  constructor(
    readonly text: LevelText,
    private readonly focusBoard: () => void,
  ) {}

  async board(): Promise<Board | null> {
    const board = await this.text.board();
    return board && this.tile ? { ...board, selected: null } : board;
  }

  /** Why the last action was refused, until the text changes. */
  get refusal(): string | undefined {
    return this.refused?.version === this.text.document.version ? this.refused.reason : undefined;
  }

  /**
   * Actions run one at a time, each on the text that the one before it left.
   * `seen` is the version in the author's picture.
   */
  enqueue(action: Action, seen: number): Promise<void> {
    this.actions = this.actions.then(async () => {
      this.refused = undefined;
      await this.perform(action, seen).catch((error: unknown) => {
        this.refused = { reason: messageOf(error), version: this.text.document.version };
      });
    });
    return this.actions;
  }

  private async perform(action: Action, seen: number): Promise<void> {
    if (action.type === "undo" || action.type === "redo") {
      this.tile = undefined;
      await this.text.travel(action.type);
      this.focusBoard();
      return;
    }
    const board = await this.board();
    if (!board) throw new Error("Mend the JSON first.");
    const object = selectedObject(board);
    const cell = this.tile ?? object ?? { x: 0, y: 0 };
    switch (action.type) {
      case "reveal":
        this.tile = undefined;
        return this.text.reveal(action.range);
      case "click":
        return this.click(board, action.cell, seen);
      case "pick":
        return this.select(nextInStack(board, cell), cell);
      case "release":
        return this.select(undefined, cell);
      case "step":
        return this.step(board, cell, action.by, seen);
      case "drop":
        // The id comes from the picture, so no later version will do.
        await this.text.apply(seen, { type: "move", object: action.object, ...action.cell });
        return this.selectAfterEdit(action.cell, action.object);
      case "add":
        return this.add(board, cell, seen);
      case "remove":
        return this.remove(board, seen);
    }
  }

  private async click(board: Board, cell: Cell, seen: number): Promise<void> {
    const next = nextInStack(board, cell);
    const isSecondClickOnEmptyTile = !next && isSameCell(cell, this.tile);
    await (isSecondClickOnEmptyTile && board.editable
      ? this.add(board, cell, seen)
      : this.select(next, cell));
  }

  private async step(board: Board, from: Cell, by: Cell, seen: number): Promise<void> {
    const [x, y] = [from.x + by.x, from.y + by.y];
    if (board.selected === null || !board.editable) {
      this.tile = { x: clamp(x, board.width), y: clamp(y, board.height) };
      return;
    }
    this.text.requireOnlyOwnEditsSince(seen);
    await this.text.apply(board.version, { type: "move", object: board.selected, x, y });
  }

  private async add(board: Board, { x, y }: Cell, seen: number): Promise<void> {
    if (!board.editable) return;
    this.text.requireOnlyOwnEditsSince(seen);
    const kind = await pickKind(await this.text.offers({ x, y }), { x, y });
    if (kind === undefined) return;
    this.focusBoard();
    await this.text.apply(board.version, { type: "add", kind, x, y });
    await this.selectAfterEdit({ x, y });
  }

  private async remove(board: Board, seen: number): Promise<void> {
    const object = this.tile ? nextInStack(board, this.tile) : selectedObject(board);
    if (!object) return;
    this.text.requireOnlyOwnEditsSince(seen);
    await this.text.apply(board.version, { type: "remove", object: object.id });
    // The text cursor lands on a neighbour in the list, which a second press must not delete.
    await this.select(undefined, object);
  }

  /** Without an id, selects the tile's last object in the text, which is the one just added. */
  private async selectAfterEdit(cell: Cell, id?: number): Promise<void> {
    const board = await this.text.board();
    const stack = board ? stackAt(board, cell).sort((a, b) => a.id - b.id) : [];
    await this.select(id === undefined ? stack.at(-1) : stack.find((object) => object.id === id), cell);
  }

  private async select(object: BoardObject | undefined, { x, y }: Cell): Promise<void> {
    if (object?.range) await this.text.reveal(object.range);
    this.tile = object?.range ? undefined : { x, y };
  }
}

function clamp(index: number, length: number): number {
  return Math.max(0, Math.min(index, length - 1));
}
