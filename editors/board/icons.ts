// Outlines on a 16 × 16 grid.

import { createSvg } from "./dom";

export function drawIcon(outline: string): SVGElement {
  const svg = createSvg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" });
  svg.append(createSvg("path", { d: outline }));
  return svg;
}

export const ICONS = {
  select: "M4 2v11l3-3 2 4.5 2-1-2-4.2h4z",
  draw: "M2.5 13.5l1-3.5 7.5-7.5 2.5 2.5-7.5 7.5zM9.5 4l2.5 2.5",
  line: "M3 13L13 3",
  box: "M2.5 3.5h11v9h-11z",
  fill: "M2.5 3.5h11v9h-11zM2.5 8l4.5-4.5M3 12.5l9-9M8 12.5l5.5-5.5",
  erase: "M6 13.5L2 9.5l7-7 5 5-6 6zM5.5 6l5 5M6 13.5h8",
  turn: "M13 8a5 5 0 1 1-1.8-3.85M11.5 1.5v3h-3",
  delete: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9",
  undo: "M5.5 3l-3 3 3 3M2.5 6h7.5a3.5 3.5 0 0 1 0 7h-3",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7.5a3.5 3.5 0 0 0 0 7h3",
  minus: "M3.5 8h9",
  plus: "M3.5 8h9M8 3.5v9",
  fit: "M2.5 6v-3.5h3.5M10 2.5h3.5v3.5M13.5 10v3.5h-3.5M6 13.5h-3.5v-3.5",
  keys: "M1.5 4.5h13v8h-13zM4 7h.5M6.5 7h.5M9 7h.5M11.5 7h.5M5 10h6",
  list: "M2.5 4h1M6 4h7.5M2.5 8h1M6 8h7.5M2.5 12h1M6 12h7.5",
  play: "M4.5 2.5v11l8.5-5.5z",
  stop: "M3.5 3.5h9v9h-9z",
  back: "M10 3.5L5.5 8l4.5 4.5",
  on: "M6 3.5L10.5 8L6 12.5",
  first: "M12 3.5L7.5 8l4.5 4.5M4 3.5v9",
  last: "M4 3.5L8.5 8L4 12.5M12 3.5v9",
};
