import type { Action } from "../board/messages";

const PLAIN_KEYS: Partial<Record<string, Action>> = {
  ArrowLeft: { type: "step", by: { x: -1, y: 0 } },
  ArrowRight: { type: "step", by: { x: 1, y: 0 } },
  ArrowUp: { type: "step", by: { x: 0, y: -1 } },
  ArrowDown: { type: "step", by: { x: 0, y: 1 } },
  " ": { type: "pick" },
  Escape: { type: "release" },
  Enter: { type: "add" },
  Delete: { type: "remove" },
  Backspace: { type: "remove" },
};

export function listenToKeys(send: (action: Action) => void): void {
  document.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    // VS Code listens on the window, and would run its own binding too.
    event.stopPropagation();
    if (!event.repeat || action.type === "step") send(action);
  });
}

function actionOf({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): Action | undefined {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() === "z") return { type: shiftKey ? "redo" : "undo" };
    return key === "y" ? { type: "redo" } : undefined;
  }
  const pressesButton = target instanceof HTMLButtonElement && (key === " " || key === "Enter");
  return shiftKey || pressesButton ? undefined : PLAIN_KEYS[key];
}
