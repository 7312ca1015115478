// Turns what the author does into gestures for the server.

import type { Cell, Gesture, Shape, Thing } from "./protocol";
import { countObjects } from "./captions";
import { call } from "./host";
import { marked, moveCursor, reveal, target } from "./selecting";
import { currentLevel, reload } from "./session";
import { cellOf, choose, heldObjects, isEditing, isSameCell, stackAt, state } from "./state";

type Choice = Pick<typeof state, "cursor" | "anchor" | "held">;

/** What was chosen before each of the board's edits, so that undo gives it back. */
const history: Record<"undo" | "redo", Choice[]> = { undo: [], redo: [] };

function choice(): Choice {
  return { cursor: state.cursor, anchor: state.anchor, held: state.held };
}

/** Returns the things that the gesture placed, moved or turned. */
export async function edit(gesture: Gesture, level = currentLevel()): Promise<Thing[]> {
  const [before, version] = [choice(), state.board?.version];
  const { selection, note } = await call("edit", { level, gesture });
  await reload(state.board?.level);
  if (state.board?.version !== version) {
    history.undo.push(before);
    history.redo = [];
  }
  state.note = note ?? undefined;
  return selection;
}

export async function travel(direction: "undo" | "redo"): Promise<void> {
  const [before, version] = [choice(), state.board?.version];
  await call("travel", direction);
  await reload(state.board?.level);
  if (state.board?.version === version) return;
  history[direction === "undo" ? "redo" : "undo"].push(before);
  Object.assign(state, history[direction].pop());
  if (heldObjects().length === 0) state.held = [];
}

export async function paint(shape: Shape, { erases = state.isErasing, stack = false } = {}): Promise<void> {
  if (!erases && state.brush === "") throw new Error("Choose something for the brush first.");
  await edit(
    erases ? { type: "delete", selection: shape } : { type: "paint", brush: state.brush, shape, stack },
  );
  choose("to" in shape ? shape.to : shape.cells.at(-1));
}

/** Uses the tool on the marked tiles. */
export function paintMarked(stack: boolean): Promise<void> {
  const { tool } = state;
  return paint({ type: tool === "line" || tool === "box" ? tool : "area", ...marked() }, { stack });
}

export async function shift(type: "move" | "copy", by: Cell): Promise<void> {
  const moved = (cell: Cell | undefined): Cell | undefined => cell && [cell[0] + by[0], cell[1] + by[1]];
  const { cursor, anchor } = state;
  const held = await edit({ type, selection: target(), by });
  Object.assign(state, { held, cursor: moved(cursor), anchor: moved(anchor) });
  const [only, second] = heldObjects();
  if (!second) await reveal(only?.range);
}

/** An arrow key moves what is in hand, or else the cursor. */
export function step(by: Cell): Promise<void> {
  return isEditing() && state.held.length > 0 ? shift("move", by) : moveCursor(by, false);
}

export async function remove(): Promise<void> {
  const { cursor, anchor, held } = state;
  // With nothing in hand, a stack goes one object at a time.
  const top = cursor && !anchor && held.length === 0 ? stackAt(cursor).slice(0, 1) : [];
  await edit({ type: "delete", selection: top.length > 0 ? { type: "things", things: top } : target() });
  choose(cursor);
}

export async function turn(): Promise<void> {
  state.held = await edit({ type: "turn", selection: target() });
}

async function copyTarget(): Promise<Thing[]> {
  const things = await call("select", { level: currentLevel(), selection: target() });
  if (things.length === 0) throw new Error("There is nothing here to copy.");
  await call("clipboard", things);
  return things;
}

/** Lets go of the originals, so that the arrow keys lead to where the copy goes. */
export async function copy(): Promise<void> {
  const things = await copyTarget();
  choose(state.cursor);
  state.note = `Copied ${countObjects(things.length)}. Go to a tile, and paste.`;
}

export async function cut(): Promise<void> {
  state.held = await copyTarget();
  await remove();
}

export async function paste(): Promise<void> {
  const things = await call("clipboard", null);
  if (things.length === 0) throw new Error("Copy something first.");
  const { from, to } = marked();
  const at: Cell = [Math.min(from[0], to[0]), Math.min(from[1], to[1])];
  const held = await edit({ type: "paste", things, at });
  state.tool = "select";
  choose(held.map(cellOf).find((cell) => isSameCell(cell, at)) ?? (held[0] && cellOf(held[0])) ?? at, held);
}

/** Acts on as many lines as are marked. */
export async function changeLines(type: "insert" | "remove", line: "row" | "column"): Promise<void> {
  const { from, to } = marked();
  const [a, b] = line === "row" ? [from[1], to[1]] : [from[0], to[0]];
  await edit({ type, line, at: Math.min(a, b), count: Math.abs(a - b) + 1 });
  keepCursorOnBoard();
}

export async function resize(width: number, height: number): Promise<void> {
  if (!Number.isSafeInteger(width) || !Number.isSafeInteger(height))
    throw new Error("A size is two whole numbers.");
  await edit({ type: "resize", width, height });
  keepCursorOnBoard();
}

function keepCursorOnBoard(): void {
  const { board, cursor } = state;
  if (board && cursor) choose([Math.min(cursor[0], board.width - 1), Math.min(cursor[1], board.height - 1)]);
}
