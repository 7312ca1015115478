// Keys, swipes and the pad, turned into moves and the buttons' actions.

import { byId } from "../../../board/dom";
import { stage } from "../../../board/stage";

/** In pixels. */
const SWIPE = 24;
const MOVE_KEYS: Record<string, string> = {
  ArrowUp: "u",
  ArrowDown: "d",
  ArrowLeft: "l",
  ArrowRight: "r",
  " ": "w",
};
/** By the place of the key, so that they form a cross on any layout. */
const CROSS: Record<string, string> = { KeyW: "u", KeyS: "d", KeyA: "l", KeyD: "r" };
const BUTTON_KEYS: Record<string, string> = {
  z: "undo",
  Backspace: "undo",
  r: "restart",
  h: "hint",
  c: "copy",
  l: "list",
  Escape: "list",
  Enter: "next",
};

export function listen(move: (letter: string) => void, press: (id: string) => void): void {
  addEventListener("keydown", (event) => {
    const { target, repeat, ctrlKey, metaKey, altKey } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isTheButtons = target instanceof HTMLButtonElement && (key === " " || key === "Enter");
    if (document.querySelector("dialog[open]") || isTheButtons || altKey) return;
    if ((ctrlKey || metaKey) && key !== "z") return;
    const button = BUTTON_KEYS[key];
    const letter = MOVE_KEYS[key] ?? CROSS[event.code];
    if (button === undefined && letter === undefined) return;
    event.preventDefault();
    if (button === undefined) move(letter ?? "");
    else if (!repeat || button === "undo") press(button);
  });

  for (const button of byId("pad").querySelectorAll("button"))
    button.onclick = () => move(button.dataset.move ?? "");

  let start: PointerEvent | undefined;
  stage.onpointerdown = (event) => (start = event.isPrimary ? event : undefined);
  // The browser would take a swipe for a fling, and the next tap for stopping it.
  const keepStill = (event: TouchEvent) => event.touches.length === 1 && event.preventDefault();
  stage.addEventListener("touchmove", keepStill, { passive: false });
  stage.onpointerup = stage.onpointercancel = stage.onpointerleave = () => (start = undefined);
  stage.onpointermove = ({ clientX, clientY }) => {
    if (!start) return;
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    if (Math.hypot(across, down) < SWIPE) return;
    // One swipe is one move, and counts before the finger lifts.
    start = undefined;
    if (Math.abs(across) > Math.abs(down)) move(across > 0 ? "r" : "l");
    else move(down > 0 ? "d" : "u");
  };
}
