// Clicks and drags on the board.

import type { Action } from "../board/messages";
import { isSameCell, stackAt } from "../board/selection";
import type { Board, Cell } from "../protocol";
import { cellUnder, markTiles, stage, tileOf } from "./picture";

/** How far the pointer may stray, in pixels, in what is still a click. */
const CLICK_SLACK = 4;

interface Press {
  start: PointerEvent;
  cell: Cell;
  /** The version of the picture that was pressed, which may be redrawn before the drop. */
  version: number;
  object: number | undefined;
  ghost?: SVGGElement;
}

export function listenToPointer(
  currentBoard: () => Board | undefined,
  send: (action: Action, version: number) => void,
): void {
  let press: Press | undefined;

  function cancel(): void {
    press?.ghost?.remove();
    press = undefined;
    stage.classList.remove("dragging");
    stage.querySelector(".lifted")?.classList.remove("lifted");
    markTiles("target", []);
  }

  stage.addEventListener("pointerdown", (start) => {
    const [board, cell] = [currentBoard(), cellUnder(start)];
    if (start.button !== 0 || !board || !cell) return;
    const stack = stackAt(board, cell);
    const grabbed = stack.find(({ id }) => id === board.selected) ?? stack[0];
    press = { start, cell, version: board.version, object: board.editable ? grabbed?.id : undefined };
    stage.setPointerCapture(start.pointerId);
  });

  stage.addEventListener("pointermove", (event) => {
    if (press?.object === undefined) return;
    const distance = Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY);
    if (!press.ghost && distance <= CLICK_SLACK) return;
    if (!press.ghost?.isConnected) press.ghost = lift(press.cell, press.object);
    carry(press, event);
    markTiles("target", [cellUnder(event)]);
  });

  stage.addEventListener("pointerup", (event) => {
    const cell = cellUnder(event);
    if (press && cell) {
      const { object, version } = press;
      if (isSameCell(cell, press.cell)) send({ type: "click", cell }, version);
      else if (object !== undefined) send({ type: "drop", object, cell }, version);
    }
    cancel();
  });

  stage.addEventListener("pointercancel", cancel);
  stage.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") cancel();
  });
}

/** A copy of the object that floats over the board. Deep in a stack, the top one stands in for it. */
function lift(cell: Cell, object: number): SVGGElement {
  const tile = tileOf(cell);
  const thing = tile?.querySelector(`[data-object="${object}"]`) ?? tile?.querySelector(".thing");
  const ghost = document.createElementNS("http://www.w3.org/2000/svg", "g");
  ghost.classList.add("ghost");
  if (thing) ghost.append(thing.cloneNode(true));
  thing?.classList.add("lifted");
  stage.classList.add("dragging");
  stage.firstElementChild?.append(ghost);
  return ghost;
}

function carry({ ghost, cell, start }: Press, { clientX, clientY }: PointerEvent): void {
  const tile = tileOf(cell);
  const scale = tile?.getScreenCTM()?.a ?? 1;
  const offset = `translate(${(clientX - start.clientX) / scale} ${(clientY - start.clientY) / scale})`;
  ghost?.setAttribute("transform", `${tile?.getAttribute("transform") ?? ""} ${offset}`);
}
