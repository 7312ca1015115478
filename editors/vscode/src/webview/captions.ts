// The words around the board.

import type { View } from "../board/messages";
import { selectedObject, stackAt } from "../board/selection";

type Drawn = Exclude<View, { state: "empty" }>;

export function facts({ board }: Drawn): string {
  const place = board.levelCount > 1 ? [`level ${board.level} of 0–${board.levelCount - 1}`] : [];
  return [...place, `${board.width} × ${board.height}`, ...(board.editable ? [] : ["view only"])].join(" · ");
}

export function selection({ board, tile }: Drawn): string {
  const object = selectedObject(board);
  const cell = tile ?? object;
  if (!cell) return "";
  const stack = stackAt(board, cell);
  const name = object?.kind ?? (stack.map(({ kind }) => kind).join(" + ") || "empty");
  const depth = object && stack.length > 1 ? `, ${stack.indexOf(object) + 1} of ${stack.length}` : "";
  return `${name} (${cell.x}, ${cell.y})${depth}`;
}

export function help({ board, tile }: Drawn): string {
  if (!board.editable) return "Click a tile to find it in the text.";
  if (board.selected !== null) return "Drag it or use the arrow keys. Esc lets go.";
  if (!tile) return "Click a tile to select it, or drag it.";
  return stackAt(board, tile).length > 0
    ? "Space selects. Enter adds."
    : "Click again or press Enter to add.";
}

export function note({ state, board, refusal }: Drawn): string {
  if (state === "stale") return "The text is not a level just now, so this is the last board.";
  if (refusal !== undefined) return refusal;
  return board.damaged ? "Part of the text cannot be read yet, so the board may lack something." : "";
}
