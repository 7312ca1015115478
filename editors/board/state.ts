// All that the page remembers. What a level means is the server's business.

import type { Board, BoardObject, Cell, Frame, Thing } from "./protocol";
import { kept } from "./host";

export type Tool = "select" | "path" | "line" | "box" | "area";

interface State {
  board?: Board;
  /** Why there is no board now. One that is still held is the last that could be drawn. */
  reason?: string;
  /** The text of a level to start from, while the file is empty. */
  starter?: string;
  /** The outcome of the last action, where it needs words. */
  note?: string;
  tool: Tool;
  brush: string;
  isErasing: boolean;
  cursor?: Cell;
  /** The corner of the marked area that lies opposite the cursor. */
  anchor?: Cell;
  /** In hand: arrow keys and drags move these. */
  held: Thing[];
  /** The game on the board. With a `replay` in it, the author steps through moves and does not play. */
  game?: Frame;
}

export const state: State = { tool: "select", brush: kept.brush ?? "", isErasing: false, held: [] };

export function isEditing(): boolean {
  return !state.game && state.board?.whyReadOnly === null;
}

export function cellOf({ x, y }: Thing): Cell {
  return [x, y];
}

export function isSameCell(a: Cell, b: Cell | undefined): boolean {
  return a[0] === b?.[0] && a[1] === b[1];
}

export function stackAt(cell: Cell): BoardObject[] {
  return state.board?.objects.filter((object) => isSameCell(cellOf(object), cell)) ?? [];
}

/** The objects in the picture that are in hand. Of equal ones, only as many as are held. */
export function heldObjects(): BoardObject[] {
  const key = ({ kind, x, y }: Thing) => `${x} ${y} ${kind}`;
  const counts = new Map<string, number>();
  for (const thing of state.held) counts.set(key(thing), (counts.get(key(thing)) ?? 0) + 1);
  return (state.board?.objects ?? []).filter((object) => {
    const count = counts.get(key(object)) ?? 0;
    counts.set(key(object), count - 1);
    return count > 0;
  });
}

/** Puts the cursor on a tile, with these things in hand. */
export function choose(cursor: Cell | undefined, held: Thing[] = []): void {
  Object.assign(state, { cursor, held, anchor: undefined });
}
