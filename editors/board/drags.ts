// What a press on the board starts. Each drag shows itself as it goes, and acts when it ends.

import type { Cell, Shape } from "./protocol";
import { stage } from "./stage";
import { paint, shift } from "./editing";
import { frame, ghosts, show, trace } from "./overlay";
import { isOnTile, nearestCell } from "./picture";
import { isHeld, pick, selectArea } from "./selecting";
import { act } from "./session";
import { choose, heldObjects, isEditing, isSameCell, stackAt, state, type Tool } from "./state";

export interface Drag {
  move(event: PointerEvent): void;
  end(event: PointerEvent): void;
  /** It moves the view itself, so the view does not scroll at its edge. */
  pans?: boolean;
}

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

export function startDrag(press: PointerEvent): Drag | undefined {
  const { button, shiftKey } = press;
  const { tool, game } = state;
  const cell = nearestCell(press);
  if (button === MIDDLE || (button === LEFT && game)) return panning(press);
  if (button === RIGHT && isEditing() && isOnTile(press))
    return painting(cell, tool === "select" ? "path" : tool, true);
  if (button !== LEFT || !isOnTile(press)) return undefined;
  if (!isEditing() && !shiftKey) return panning(press, () => act(() => pick(cell)));
  if (isEditing() && tool !== "select") return painting(cell, tool, state.isErasing);
  return shiftKey || stackAt(cell).length === 0 ? marking(cell, shiftKey) : carrying(cell);
}

function panning(press: PointerEvent, click?: () => void): Drag {
  let last = press;
  return {
    pans: true,
    move(event) {
      stage.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    },
    end({ clientX, clientY }) {
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < 5) click?.();
    },
  };
}

function painting(from: Cell, type: Exclude<Tool, "select">, erases: boolean): Drag {
  const cells = [from];
  const shapeAt = (event: PointerEvent): Shape => {
    const to = nearestCell(event);
    if (!isSameCell(to, cells.at(-1))) cells.push(to);
    return type === "path" ? { type, cells } : { type, from, to };
  };
  stage.classList.toggle("erasing", erases);
  return {
    move: (event) => show("stroke", trace(shapeAt(event))),
    end(event) {
      const shape = shapeAt(event);
      act(() => paint(shape, { erases, stack: event.shiftKey }));
    },
  };
}

function marking(from: Cell, extendsCursor: boolean): Drag {
  return {
    move: (event) => show("stroke", frame(from, nearestCell(event))),
    end(event) {
      const to = nearestCell(event);
      if (!isSameCell(from, to)) act(() => selectArea(from, to));
      else act(() => (extendsCursor ? selectArea(state.anchor ?? state.cursor ?? to, to) : pick(to)));
    },
  };
}

/** Alt, or Option, leaves the originals where they are. */
function carrying(from: Cell): Drag {
  const wasHeld = isHeld(from);
  const objects = wasHeld ? heldObjects() : stackAt(from).slice(0, 1);
  const offset = (event: PointerEvent): Cell => {
    const [x, y] = nearestCell(event);
    return [x - from[0], y - from[1]];
  };
  return {
    move: (event) =>
      show("ghost", isSameCell(from, nearestCell(event)) ? [] : ghosts(objects, offset(event))),
    end(event) {
      const by = offset(event);
      act(() => {
        if (isSameCell(by, [0, 0])) return pick(from);
        if (!wasHeld) choose(from, objects);
        return shift(event.altKey ? "copy" : "move", by);
      });
    },
  };
}
