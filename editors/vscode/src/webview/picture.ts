// The server's SVG, and the marks that the page lays over it.

import type { Cell } from "../protocol";
import { byId } from "./dom";

const MIN_SCALE = 0.45;
const MAX_SCALE = 1.4;

export const stage = byId("stage");
let drawn = "";

export function drawPicture(source: string): void {
  if (source === drawn) return;
  drawn = source;
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").querySelector("svg");
  if (!svg) return;
  const { width, height } = svg.viewBox.baseVal;
  const { scrollLeft, scrollTop } = stage;
  stage.style.setProperty("--min-width", `${width * MIN_SCALE}px`);
  stage.style.setProperty("--max-width", `${width * MAX_SCALE}px`);
  stage.style.setProperty("--aspect", `${width / height}`);
  stage.replaceChildren(svg);
  stage.scrollTo(scrollLeft, scrollTop);
}

export function tileOf({ x, y }: Cell): SVGGElement | null {
  return stage.querySelector(`.tile[data-x="${x}"][data-y="${y}"]`);
}

export function cellUnder({ clientX, clientY }: MouseEvent): Cell | undefined {
  const tile = document.elementFromPoint(clientX, clientY)?.closest<SVGGElement>(".tile");
  return tile ? { x: Number(tile.dataset.x), y: Number(tile.dataset.y) } : undefined;
}

/** Gives the mark to these tiles alone. */
export function markTiles(mark: "chosen" | "target" | "lit", cells: (Cell | undefined)[]): void {
  for (const tile of stage.querySelectorAll(`.${mark}`)) tile.classList.remove(mark);
  for (const cell of cells) if (cell) tileOf(cell)?.classList.add(mark);
}
