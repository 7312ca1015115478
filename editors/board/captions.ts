// The words around the board.

import type { Board, Frame } from "./protocol";
import { heldObjects, isEditing, stackAt, state } from "./state";

export function facts({ levelCount, width, height, whyReadOnly }: Board): string {
  const set = levelCount > 1 ? [`one of ${levelCount}`] : [];
  return [...set, `${width} × ${height}`, ...(whyReadOnly === null ? [] : ["view only"])].join(" · ");
}

export function countObjects(count: number): string {
  return `${count} ${count === 1 ? "object" : "objects"}`;
}

export function selection({ isYUp, height }: Board): string {
  const { cursor, anchor, held, game } = state;
  if (game)
    return [...game.gained.map((rule) => `+ ${rule}`), ...game.lost.map((rule) => `− ${rule}`)].join("  ");
  if (!cursor) return "";
  const place = `(${cursor[0]}, ${isYUp ? height - 1 - cursor[1] : cursor[1]})`;
  const count = countObjects(held.length);
  if (anchor) {
    const size = `${Math.abs(anchor[0] - cursor[0]) + 1} × ${Math.abs(anchor[1] - cursor[1]) + 1} to ${place}`;
    return state.tool === "select" ? `${count} in ${size}` : size;
  }
  if (held.length > 1) return `${count} at ${place}`;
  const [stack, [object]] = [stackAt(cursor), heldObjects()];
  if (!object) return `${stack.map(({ label }) => label).join(" + ") || "empty"} ${place}`;
  const facing = object.facing === "right" ? "" : `, facing ${object.facing}`;
  const depth = stack.length > 1 ? `, ${stack.indexOf(object) + 1} of ${stack.length}` : "";
  return `${object.label} ${place}${facing}${depth}`;
}

export function help({ whyReadOnly }: Board): string {
  const { game, tool, held, cursor, isErasing } = state;
  if (game)
    return game.replay
      ? "← and → step. Esc stops."
      : "Arrows move, Space waits, Z undoes, R restarts, H hints.";
  if (!isEditing()) return whyReadOnly ?? "";
  if (tool !== "select")
    return isErasing ? "Drag to erase. Esc ends." : "Drag to paint; Shift stacks. Esc ends.";
  if (held.length > 0) return "Drag or use the arrows. Esc lets go.";
  if (!cursor) return "Drag an object, or drag over an area.";
  return stackAt(cursor).length > 0 ? "Space selects. Enter replaces." : "Enter puts something here.";
}

export function outcome(frame: Frame): string {
  const { replay } = frame;
  if (!replay) return frame.caption;
  const isAtEnd = frame.isOver || frame.moves === replay.moves;
  const place = `${replay.title}: move ${frame.moves.length} of ${replay.moves.length}.`;
  return isAtEnd ? `${place} ${replay.ending ?? frame.caption}` : place;
}

export function note({ damaged, whyUnplayable }: Board): string {
  const obstacle = state.reason ?? whyUnplayable;
  if (state.game && obstacle !== null) return `${obstacle} Your game is kept.`;
  if (state.reason !== undefined) return `${state.reason} This is its last board.`;
  return (
    state.note ?? (damaged ? "Part of the text cannot be read yet, so the board may lack something." : "")
  );
}
