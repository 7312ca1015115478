// The theme of the pictures, which follows the system's as theme.css does.

import type { Theme } from "../../board/protocol";

const light = matchMedia("(prefers-color-scheme: light)");
const contrast = matchMedia("(prefers-contrast: more)");

export function theme(): Theme {
  if (contrast.matches) return light.matches ? "high-contrast-light" : "high-contrast";
  return light.matches ? "light" : "dark";
}

export function onThemeChange(listener: () => void): void {
  for (const query of [light, contrast]) query.addEventListener("change", listener);
}
