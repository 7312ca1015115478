// How much of the board is in sight. Where all of it would be too small to read, the view follows the player.

import { byId } from "../../../board/dom";
import { stage } from "../../../board/stage";
import { middleOf, picture, tileSize } from "../../../board/picture";
import type { Cell } from "../../../board/protocol";

/** Sizes of a tile, in pixels. */
const SMALLEST_FITTED = 17;
const CLOSE = 26;
const ROOMY = 56;
const LARGEST = 84;
/** The view moves once the player is this many tiles from its edge. */
const LEAD = 4;

let wantsWhole = false;
let isSmall = true;
/** The stage's size. Asking for it on each move would lay the page out twice. */
let view = stage.getBoundingClientRect();

/** Whether the picture should be drawn with the largest letters that fit. */
export function hasSmallTiles(): boolean {
  return isSmall;
}

export function toggleWhole(): void {
  wantsWhole = !wantsWhole;
}

/** Cuts the picture to its tiles, sizes it, and keeps a tile in sight. */
export function aim(followed: Cell | undefined): void {
  const svg = picture();
  const tiles = svg?.querySelectorAll<SVGGElement>(":scope > .tile");
  const [first, last] = [tiles?.[0], tiles?.[tiles.length - 1]].map(
    (tile) => tile?.transform.baseVal[0]?.matrix,
  );
  if (!svg || !first || !last) return;
  const [size, margin] = [tileSize(), 4];
  const [left, top] = [first.e - margin, first.f - margin];
  const [width, height] = [last.e + size + margin - left, last.f + size + margin - top];
  const box = `${left} ${top} ${width} ${height}`;
  if (svg.getAttribute("viewBox") !== box) {
    for (const [name, value] of Object.entries({ viewBox: box, width, height }))
      svg.setAttribute(name, `${value}`);
  }

  const fitted = Math.min(view.width / width, view.height / height, LARGEST / size);
  const isCramped = fitted * size < SMALLEST_FITTED;
  const scale = isCramped && !wantsWhole ? CLOSE / size : fitted;
  isSmall = scale * size < ROOMY;
  Object.assign(byId("zoom"), { hidden: !isCramped, ariaPressed: `${wantsWhole}` });
  const shownWidth = `${Math.floor(width * scale)}px`;
  const isNewView = stage.style.getPropertyValue("--width") !== shownWidth;
  stage.style.setProperty("--width", shownWidth);

  const middle = followed && scale > fitted ? middleOf(followed) : undefined;
  // Most levels lie around the middle of their board.
  if (isNewView) stage.scrollTo((width * scale - view.width) / 2, (height * scale - view.height) / 2);
  if (!middle) return;
  const near = (at: number, scrolled: number, length: number) => {
    const lead = Math.min(LEAD * size * scale, length / 2);
    return Math.min(Math.max(scrolled, at + lead - length), at - lead);
  };
  stage.scrollTo({
    left: near((middle[0] - left) * scale, stage.scrollLeft, view.width),
    top: near((middle[1] - top) * scale, stage.scrollTop, view.height),
  });
}

export function onResize(listener: () => void): void {
  new ResizeObserver(() => {
    view = stage.getBoundingClientRect();
    listener();
  }).observe(stage);
}
