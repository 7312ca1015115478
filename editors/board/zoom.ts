// How large the picture is drawn.

import { stage } from "./stage";
import { picture, type Point, tileSize } from "./picture";

const LEAST = 0.15;
const MOST_FITTED = 1.4;
const MOST = 3;
/** Below this many pixels a tile, the server draws larger letters and leaves the captions out. */
const SMALL_TILE = 44;

/** None while the picture fits the stage. */
let chosen: number | undefined;
let scale = 1;

export function isFitted(): boolean {
  return chosen === undefined;
}

export function hasSmallTiles(): boolean {
  return picture() !== null && scale * tileSize() < SMALL_TILE;
}

export function applyZoom(): void {
  const size = picture()?.viewBox.baseVal;
  // A hidden stage has no size to fit.
  if (!size || stage.offsetWidth === 0) return;
  const fitted = Math.min((stage.offsetWidth - 2) / size.width, (stage.offsetHeight - 2) / size.height);
  scale = Math.max(LEAST, chosen ?? Math.min(fitted, MOST_FITTED));
  stage.style.setProperty("--width", `${size.width * scale}px`);
}

export function fit(): void {
  chosen = undefined;
  applyZoom();
}

/** What is at `around`, by default the middle of the stage, stays there. */
export function zoomBy(factor: number, around?: Point): void {
  const [svg, view] = [picture(), stage.getBoundingClientRect()];
  if (!svg) return;
  const { clientX, clientY } = around ?? {
    clientX: view.x + view.width / 2,
    clientY: view.y + view.height / 2,
  };
  const before = svg.getBoundingClientRect();
  chosen = Math.max(LEAST, Math.min(scale * factor, MOST));
  applyZoom();
  const after = svg.getBoundingClientRect();
  const growth = after.width / before.width;
  stage.scrollBy(
    after.x + (clientX - before.x) * growth - clientX,
    after.y + (clientY - before.y) * growth - clientY,
  );
}
