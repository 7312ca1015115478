import type { Board, BoardObject, Cell } from "../protocol";

type Objects = Pick<Board, "objects" | "selected">;

export function isSameCell(a: Cell, b: Cell | undefined): boolean {
  return a.x === b?.x && a.y === b.y;
}

export function stackAt(board: Objects, cell: Cell): BoardObject[] {
  return board.objects.filter((object) => isSameCell(object, cell));
}

export function selectedObject(board: Objects): BoardObject | undefined {
  return board.objects.find((object) => object.id === board.selected);
}

/** The object under the selected one, or else the top one. */
export function nextInStack(board: Objects, cell: Cell): BoardObject | undefined {
  const stack = stackAt(board, cell);
  return stack[stack.findIndex((object) => object.id === board.selected) + 1] ?? stack[0];
}
