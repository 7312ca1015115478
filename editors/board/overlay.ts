// The marks that the page lays over the picture.

import type { BoardObject, Cell, Shape } from "./protocol";
import { createSvg } from "./dom";
import { middleOf, picture, tileOf, tileSize } from "./picture";
import { cellOf } from "./state";

type Layer = "reach" | "lit" | "held" | "marked" | "cursor" | "stroke" | "ghost";

/** Replaces what a layer shows. */
export function show(layer: Layer, marks: SVGElement[]): void {
  const svg = picture();
  const group =
    svg?.querySelector(`:scope > .${layer}`) ??
    svg?.appendChild(createSvg("g", { class: `overlay ${layer}` }));
  group?.replaceChildren(...marks);
}

/** A frame around the tiles from one corner to the other. */
export function frame(from: Cell, to = from): SVGElement[] {
  const [a, b, size] = [middleOf(from), middleOf(to), tileSize()];
  if (!a || !b) return [];
  const [x, y] = [Math.min(a[0], b[0]) - size / 2, Math.min(a[1], b[1]) - size / 2];
  const [width, height] = [Math.abs(a[0] - b[0]) + size, Math.abs(a[1] - b[1]) + size];
  return [createSvg("rect", { x, y, width, height, rx: 6 })];
}

export function frames(cells: Cell[]): SVGElement[] {
  return [...new Map(cells.map((cell) => [cell.join(), cell])).values()].flatMap((cell) => frame(cell));
}

/** Roughly what a stroke of the brush will cover. */
export function trace(shape: Shape): SVGElement[] {
  const corners = ({ from, to }: { from: Cell; to: Cell }): Cell[] =>
    shape.type === "line" ? [from, to] : [from, [to[0], from[1]], to, [from[0], to[1]], from];
  const cells = "cells" in shape ? shape.cells : corners(shape);
  // A line needs two points, even to be a dot.
  const points = [...cells.slice(0, 1), ...cells].flatMap((cell) => middleOf(cell) ?? []).join(" ");
  return [createSvg("polyline", { points, class: shape.type, "stroke-width": tileSize() * 0.8 })];
}

/** Copies of objects, `by` tiles from their own. Deep in a stack, the top one stands in. */
export function ghosts(objects: BoardObject[], by: Cell): SVGElement[] {
  const half = tileSize() / 2;
  return objects.flatMap((object) => {
    const tile = tileOf(cellOf(object));
    const thing = tile?.querySelector(`[data-object="${object.id}"]`) ?? tile?.querySelector(".thing");
    const middle = middleOf([object.x + by[0], object.y + by[1]]);
    if (!thing || !middle) return [];
    const ghost = createSvg("g", { transform: `translate(${middle[0] - half} ${middle[1] - half})` });
    ghost.append(thing.cloneNode(true));
    return [ghost];
  });
}
