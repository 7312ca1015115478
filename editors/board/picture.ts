// The server's SVG, and where its tiles are.

import type { Cell } from "./protocol";
import { stage } from "./dom";

let drawn = "";
/** For each axis, the middle of each column or row that is drawn, in the picture's units. */
const middles = [new Map<number, number>(), new Map<number, number>()];

export function picture(): SVGSVGElement | null {
  return stage.querySelector("svg");
}

/** Returns whether the picture is a new one. */
export function drawPicture(source: string): boolean {
  if (source === drawn) return false;
  drawn = source;
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").querySelector("svg");
  if (!svg) return false;
  const { scrollLeft, scrollTop } = stage;
  stage.replaceChildren(svg);
  stage.scrollTo(scrollLeft, scrollTop);
  const half = tileSize() / 2;
  for (const lines of middles) lines.clear();
  for (const tile of svg.querySelectorAll<SVGGElement>(".tile")) {
    const { e, f } = tile.transform.baseVal.getItem(0).matrix;
    middles[0]?.set(Number(tile.dataset.x), e + half);
    middles[1]?.set(Number(tile.dataset.y), f + half);
  }
  return true;
}

export function tileSize(): number {
  const floor = stage.querySelector<SVGRectElement>(".floor");
  return floor ? floor.width.baseVal.value + 2 * floor.x.baseVal.value : 1;
}

export function tileOf([x, y]: Cell): SVGGElement | null {
  return stage.querySelector(`.tile[data-x="${x}"][data-y="${y}"]`);
}

export function middleOf([x, y]: Cell): [number, number] | undefined {
  const [left, top] = [middles[0]?.get(x), middles[1]?.get(y)];
  return left === undefined || top === undefined ? undefined : [left, top];
}

export interface Point {
  clientX: number;
  clientY: number;
}

export function isOnTile({ clientX, clientY }: Point): boolean {
  return Boolean(document.elementFromPoint(clientX, clientY)?.closest(".tile"));
}

/** A drag that overshoots the board ends on its edge. */
export function nearestCell({ clientX, clientY }: Point): Cell {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture()?.getScreenCTM()?.inverse());
  const nearest = (axis: number, at: number) =>
    [...(middles[axis] ?? [])].reduce(
      (best, line) => (Math.abs(line[1] - at) < Math.abs(best[1] - at) ? line : best),
      [0, Infinity],
    )[0];
  return [nearest(0, x), nearest(1, y)];
}

export function scrollTo(cells: Cell[]): void {
  // The first goes last, so that it is in sight even if not all fit.
  for (const cell of [cells.at(-1), cells[0]]) {
    if (cell) tileOf(cell)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
