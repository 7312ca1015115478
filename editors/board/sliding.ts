// Slides the things that a move has moved, and slides them back when it is undone.

import { createSvg } from "./dom";
import { middleOf, picture, tileOf, tileSize } from "./picture";
import type { Cell, Frame } from "./protocol";

const TIMING = { duration: 110, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** Each ends one slide. */
const running: (() => void)[] = [];

/** `draw` puts `after` in the place of `before`. The picture is final at once: copies slide over it. */
export function slideBetween(before: Frame | undefined, after: Frame | undefined, draw: () => void): void {
  const follows = (later?: Frame, earlier?: Frame) =>
    later?.moves && later.moves.slice(0, -1) === earlier?.moves;
  const undone = (follows(before, after) ? (before?.slides ?? []) : []).map(({ object, from, to }) => {
    // An object's id does not outlive its picture.
    const kind = tileOf(to)?.querySelector<SVGElement>(`[data-object="${object}"]`)?.dataset.kind;
    return { from: to, to: from, is: ({ dataset }: SVGElement) => dataset.kind === kind };
  });
  const made = (follows(after, before) ? (after?.slides ?? []) : []).map(({ object, from, to }) => ({
    from,
    to,
    is: ({ dataset }: SVGElement) => dataset.object === `${object}`,
  }));
  if (before?.svg !== after?.svg) for (const end of running.splice(0)) end();
  draw();
  if (stillness.matches) return;
  for (const { from, to, is } of [...made, ...undone]) {
    const thing = [...(tileOf(to)?.querySelectorAll<SVGElement>(".thing") ?? [])].find(
      (each) => is(each) && !each.hasAttribute("visibility"),
    );
    if (thing) slide(thing, from, to);
  }
}

function slide(thing: SVGElement, from: Cell, to: Cell): void {
  const half = tileSize() / 2;
  const places = [middleOf(from), middleOf(to)].flatMap((at) =>
    at ? `${at[0] - half}px ${at[1] - half}px` : [],
  );
  if (places.length < 2) return;
  const [carrier, copy] = [createSvg("g", { class: "overlay sliding" }), thing.cloneNode(true) as SVGElement];
  copy.removeAttribute("class");
  carrier.append(copy);
  picture()?.append(carrier);
  thing.setAttribute("visibility", "hidden");
  const end = () => {
    carrier.remove();
    thing.removeAttribute("visibility");
  };
  carrier.animate({ translate: places }, { ...TIMING, fill: "forwards" }).onfinish = end;
  running.push(end);
}
