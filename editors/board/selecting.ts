// Choosing tiles and things.

import type { Cell, Range, Selection } from "./protocol";
import { call } from "./host";
import { currentLevel, reload } from "./session";
import { cellOf, choose, heldObjects, isSameCell, stackAt, state } from "./state";

/** What a command acts on: the things in hand, or else all on the marked tiles. */
export function target(): Selection {
  if (state.held.length > 0) return { type: "things", things: state.held };
  return { type: "area", ...marked() };
}

/** The marked area, which is at least the cursor's tile. */
export function marked(): { from: Cell; to: Cell } {
  if (!state.cursor) throw new Error("Choose a tile first.");
  return { from: state.anchor ?? state.cursor, to: state.cursor };
}

/** Takes the top object of a tile, or the one below that which is held. */
export async function pick(cell: Cell = state.cursor ?? [0, 0]): Promise<void> {
  const [stack, held] = [stackAt(cell), heldObjects()];
  const next = stack[stack.findIndex((object) => held.length === 1 && object === held[0]) + 1] ?? stack[0];
  choose(cell, next ? [next] : []);
  await reveal(next?.range);
}

export async function selectArea(from: Cell, to: Cell): Promise<void> {
  const isPainting = state.tool !== "select";
  const selection: Selection = { type: "area", from, to };
  choose(to, isPainting ? [] : await call("select", { level: currentLevel(), selection }));
  state.anchor = from;
}

export function selectAll(): Promise<void> {
  const { width = 1, height = 1 } = state.board ?? {};
  state.tool = "select";
  return selectArea([width - 1, height - 1], [0, 0]);
}

export async function selectSentence(cell = marked().to): Promise<void> {
  const words = await call("select", { level: currentLevel(), selection: { type: "sentence", cell } });
  state.tool = "select";
  choose(cell, words);
}

/** Moves the cursor, and with `marks` the corner of an area. */
export async function moveCursor([dx, dy]: Cell, marks: boolean): Promise<void> {
  const { board, cursor, anchor } = state;
  if (!board) return;
  // Something off the board can be reached too.
  const step = (at: number, by: number, length: number, of: "x" | "y") => {
    const places = board.objects.map((object) => object[of]).filter((place) => (place - at) * by > 0);
    const nearest = by > 0 ? Math.min(...places) : Math.max(...places);
    if (at + by >= 0 && at + by < length) return at + by;
    if (by !== 0 && (at < 0 ? by > 0 : at >= length && by < 0)) return at < 0 ? 0 : length - 1;
    return Number.isFinite(nearest) ? nearest : at;
  };
  const to: Cell = cursor
    ? [step(cursor[0], dx, board.width, "x"), step(cursor[1], dy, board.height, "y")]
    : [0, 0];
  if (marks) await selectArea(anchor ?? cursor ?? to, to);
  else choose(to);
}

export function isHeld(cell: Cell): boolean {
  return state.held.some((thing) => isSameCell(cellOf(thing), cell));
}

/** Lets go of things and of the area, and after that of the tool. */
export function release(): void {
  if (state.held.length === 0 && !state.anchor) state.tool = "select";
  choose(state.cursor);
}

export async function turnPage(by: number): Promise<void> {
  await showLevel(currentLevel() + by);
}

export async function goToLevel(): Promise<void> {
  const level = await call("pickLevel", null);
  if (typeof level === "number") await showLevel(level);
}

async function showLevel(level: number): Promise<void> {
  if (level < 0 || level >= (state.board?.levelCount ?? 0)) return;
  await reload(level);
  await reveal(state.board?.range);
}

export async function reveal(range: Range | null | undefined): Promise<void> {
  if (range) await call("reveal", range);
}
