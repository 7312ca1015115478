// What the browser keeps for a page. It may be full, switched off, or changed by anyone.

import { notify } from "./notice";

let hasFailed = false;

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keysUnder(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Without a value, forgets the key. `warning` is shown the first time that the browser refuses. */
export function remember(key: string, value: string | undefined, warning: string): void {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    if (!hasFailed) notify(warning, { isProblem: true });
    hasFailed = true;
  }
}
