import { type Command, GROUPS } from "./commands";
import { act } from "./session";

const IS_MAC = navigator.userAgent.includes("Macintosh");

export function listenToKeys(): void {
  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (key === undefined || isTheControls(key, event.target)) return;
    const bound = (groups: typeof GROUPS) =>
      groups.flatMap(({ commands }) => Object.values(commands)).find(({ keys }) => keys?.includes(key));
    const applying = (): Command | undefined => bound(GROUPS.filter(({ applies }) => applies()));
    if (!bound(GROUPS)) return;
    event.preventDefault();
    // VS Code listens on the window, and would run its own binding too.
    event.stopPropagation();
    if (event.repeat && !applying()?.repeats) return;
    const open = applying()?.open;
    // An action that is still waiting may start or stop play, so the key's meaning is settled in its turn.
    if (open) open();
    else act(() => applying()?.run?.(key));
  });
}

function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string | undefined {
  if (altKey) return undefined;
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // A sign such as `+` or `?` may need Shift to be typed at all.
  const isSign = name.length === 1 && name === name.toLowerCase();
  return `${ctrlKey || metaKey ? "Mod+" : ""}${shiftKey && !isSign ? "Shift+" : ""}${name}`;
}

function isTheControls(key: string, target: EventTarget | null): boolean {
  if (!(target instanceof Element) || key === "Mod+S") return false;
  if (target.closest("dialog, input:not([type=range])")) return true;
  return target instanceof HTMLButtonElement && (key === "Space" || key === "Enter");
}

/** A key as the platform writes it. */
export function shown(key: string): string {
  if (key.includes("Arrow"))
    key = key.replace(/Arrow(\w+)/, (_, way: string) => ({ Left: "←", Right: "→", Up: "↑" })[way] ?? "↓");
  key = key.replace("Escape", "Esc");
  if (!IS_MAC) return key.replace("Mod", "Ctrl");
  return key.replace("Mod+Shift+", "⇧⌘").replace("Mod+", "⌘").replace("Shift+", "⇧").replace("Delete", "⌫");
}

export function ariaKey(key: string): string {
  return key.replace("Mod", IS_MAC ? "Meta" : "Control").replace(/^\+$/, "Plus");
}
