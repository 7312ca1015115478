import type { Board } from "../protocol";
import * as captions from "./captions";
import { buildControls, drawControls } from "./controls";
import { byId, setText, stage } from "./dom";
import { listenToHost } from "./host";
import { listenToKeys } from "./keyboard";
import { drawLists } from "./lists";
import { frame, frames, show } from "./overlay";
import { drawPalette, listenToPalette, loadOffers } from "./palette";
import { drawPicture, scrollTo, tileOf } from "./picture";
import { listenToPointer } from "./pointer";
import { drawWith, enqueue, reloadSoon } from "./session";
import { cellOf, heldObjects, isEditing, type Run, state } from "./state";
import { applyZoom, hasSmallTiles } from "./zoom";

const fileName = decodeURIComponent(document.body.dataset.file ?? "");
/** What the last drawing was made for, to tell what has changed since. */
const last = { smallTiles: false, followed: "", kinds: undefined as string | undefined };

function draw(): void {
  const { board, reason, run } = state;
  byId("empty").hidden = board !== undefined;
  byId("level").hidden = board === undefined;
  setText(byId("empty"), reason ?? "");
  if (!board) return;
  setText(byId("title"), board.title ?? fileName);
  setText(byId("facts"), captions.facts(board));
  setText(byId("selection"), captions.selection(board));
  setText(byId("help"), captions.help(board));
  setText(byId("note"), captions.note(board));
  drawControls();
  drawBars(board, run);
  drawPalette();
  drawLists(board);
  drawStage(board, run);
  const kinds = [...new Set(board.objects.map(({ kind }) => kind))].sort().join();
  if (isEditing() && kinds !== last.kinds) {
    last.kinds = kinds;
    enqueue(loadOffers);
  }
}

function drawBars({ levelCount }: Board, run: Run | undefined): void {
  byId("levels").hidden = levelCount < 2;
  byId("tools").hidden = byId("palette").hidden = !isEditing();
  byId("player").hidden = !run || run.replay !== undefined;
  byId("stepper").hidden = !run?.replay;
  byId("outcome").hidden = !run;
  if (!run) return;
  setText(byId("caption"), captions.outcome(run));
  byId("caption").className = run.frame.outcome;
  setText(byId("store"), run.frame.offer ?? "");
  const slider = byId("step", HTMLInputElement);
  slider.max = `${run.replay?.moves.length ?? 0}`;
  if (!slider.matches(":active")) slider.valueAsNumber = run.frame.moves.length;
}

function drawStage(board: Board, run: Run | undefined): void {
  drawPicture((run?.frame ?? board).svg ?? "");
  zoomed();
  const { cursor, anchor } = run ? {} : state;
  show("held", run ? [] : frames(heldObjects().map(cellOf)));
  show("marked", cursor && anchor ? frame(anchor, cursor) : []);
  show("cursor", cursor ? frame(cursor) : []);
  stage.classList.toggle("stale", state.reason !== undefined);
  stage.dataset.tool = isEditing() ? state.tool : "pan";

  const followed = run?.frame.you.slice(0, 1) ?? (cursor ? [cursor] : []);
  if (followed.join() === last.followed) return;
  last.followed = followed.join();
  // Of a huge board, only the part around the cursor is drawn.
  if (cursor && !tileOf(cursor)) reloadSoon();
  scrollTo(followed);
}

function zoomed(): void {
  applyZoom();
  drawControls();
  if (hasSmallTiles() !== last.smallTiles) reloadSoon();
  last.smallTiles = hasSmallTiles();
}

drawWith(draw);
buildControls();
listenToHost(reloadSoon);
listenToKeys();
listenToPalette();
listenToPointer(zoomed);
new ResizeObserver(zoomed).observe(stage);
window.addEventListener("focus", () => {
  if (document.activeElement === document.body) stage.focus({ preventScroll: true });
});
reloadSoon();
