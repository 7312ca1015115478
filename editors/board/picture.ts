// The server's SVG, and where its tiles are.

import type { Cell } from "./protocol";
import { stage } from "./stage";

const SVG = '<svg xmlns="http://www.w3.org/2000/svg">';
const TILE = '<g class="tile"';

let drawn = inParts("");
/** For each axis, the middle of each column or row that is drawn, in the picture's units. */
const middles = [new Map<number, number>(), new Map<number, number>()];

export function picture(): SVGSVGElement | null {
  return stage.querySelector("svg");
}

/** Replaces only the tiles that differ, where the rest of the picture allows that. */
export function drawPicture(source: string): void {
  if (source === drawn.source) return;
  const [before, after] = [drawn, inParts(source)];
  drawn = after;
  const old = picture();
  if (!old || before.head !== after.head || before.tiles.length !== after.tiles.length) {
    drawAnew(source);
    return;
  }
  const changed = [...after.tiles.keys()].filter((index) => after.tiles[index] !== before.tiles[index]);
  const fresh = parse([SVG, ...changed.map((index) => after.tiles[index]), after.tail].join(""));
  const [tiles, parts] = [old.querySelectorAll(":scope > .tile"), [...(fresh?.children ?? [])]];
  const last = tiles[tiles.length - 1];
  while (last?.nextSibling) last.nextSibling.remove();
  old.append(...parts.slice(changed.length));
  for (const [place, index] of changed.entries()) tiles[index]?.replaceWith(parts[place] ?? "");
}

/** Each tile is one line of the source. */
function inParts(source: string): { source: string; head: string; tiles: string[]; tail: string } {
  const [start, last] = [source.indexOf(TILE), source.lastIndexOf(TILE)];
  const end = source.indexOf("\n", last);
  const tiles = start < 0 ? [] : source.slice(start, end).split("\n");
  return { source, head: start < 0 ? source : source.slice(0, start), tiles, tail: source.slice(end) };
}

function parse(source: string): SVGSVGElement | null {
  return new DOMParser().parseFromString(source, "image/svg+xml").querySelector("svg");
}

function drawAnew(source: string): void {
  const svg = parse(source);
  if (!svg) return;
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
