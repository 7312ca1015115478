// Presses, drags and the wheel on the board.

import { stage } from "./stage";
import { type Drag, startDrag } from "./drags";
import { show } from "./overlay";
import { askForBrush } from "./palette";
import { isOnTile, nearestCell } from "./picture";
import { selectSentence } from "./selecting";
import { act } from "./session";
import { isEditing, stackAt, state } from "./state";
import { zoomBy } from "./zoom";

/** A drag this close to the stage's edge, in pixels, scrolls it. */
const EDGE = 12;

export function listenToPointer(zoomed: () => void): void {
  let current: { drag: Drag; last: PointerEvent; hasMoved: boolean } | undefined;

  function cancel(): void {
    current = undefined;
    show("stroke", []);
    show("ghost", []);
  }

  function scrollAtEdge(pressed: typeof current): void {
    if (!current || current !== pressed || current.drag.pans) return;
    const { left, right, top, bottom } = stage.getBoundingClientRect();
    const past = (at: number, least: number, most: number) =>
      Math.max(-20, Math.min(20, Math.min(at - least - EDGE, 0) + Math.max(at - most + EDGE, 0)));
    const by = [past(current.last.clientX, left, right), past(current.last.clientY, top, bottom)] as const;
    if (current.hasMoved && by.some(Boolean)) {
      stage.scrollBy(...by);
      current.drag.move(current.last);
    }
    requestAnimationFrame(() => scrollAtEdge(pressed));
  }

  stage.addEventListener("pointerdown", (press) => {
    // A press on the stage itself may be on its scroll bar.
    const drag = press.target === stage ? undefined : startDrag(press);
    if (!drag) return;
    current = { drag, last: press, hasMoved: false };
    stage.setPointerCapture(press.pointerId);
    drag.move(press);
    scrollAtEdge(current);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!current) return;
    Object.assign(current, { last: event, hasMoved: true });
    current.drag.move(event);
  });
  stage.addEventListener("pointerup", (event) => {
    current?.drag.end(event);
    cancel();
  });
  stage.addEventListener("pointercancel", cancel);
  stage.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !current) return;
    event.stopPropagation();
    cancel();
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());

  stage.addEventListener("dblclick", (event) => {
    if (state.game || state.tool !== "select" || !isOnTile(event)) return;
    const cell = nearestCell(event);
    if (stackAt(cell).length > 0) act(() => selectSentence(cell));
    else if (isEditing()) askForBrush(true);
  });

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  const zoomOnWheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(1.25 ** Math.max(-1, Math.min(1, -event.deltaY / 50)), event);
    zoomed();
  };
  stage.addEventListener("wheel", zoomOnWheel, { passive: false });
}
