// The board: a page that VS Code shows in a webview, and the playground in a frame. `host.ts` is its line to either.

import type { Board, Frame } from "./protocol";
import { drawAdvice } from "./advice";
import * as captions from "./captions";
import { buildControls, drawControls } from "./controls";
import { byId, setMessage, setText } from "./dom";
import { stage } from "./stage";
import { call, listenToHost } from "./host";
import { listenToKeys } from "./keyboard";
import { drawLists } from "./lists";
import { frame, frames, show } from "./overlay";
import { drawPalette, listenToPalette, loadOffers } from "./palette";
import { drawPicture, scrollTo, tileOf } from "./picture";
import { listenToPointer } from "./pointer";
import { drawReach } from "./reach";
import { drawReport } from "./report";
import { act, drawWith, enqueue, reloadSoon } from "./session";
import { slideBetween } from "./sliding";
import { cellOf, heldObjects, isEditing, state } from "./state";
import { applyZoom, hasSmallTiles } from "./zoom";

const fileName = decodeURIComponent(document.body.dataset.file ?? "");
/** What the last drawing was made for, to tell what has changed since. */
const last: { smallTiles: boolean; followed: string; palette?: string; game?: Frame } = {
  smallTiles: false,
  followed: "",
};

function draw(): void {
  const { board, reason, game } = state;
  byId("empty").hidden = board !== undefined;
  byId("level").hidden = board === undefined;
  setMessage(byId("empty"), reason ?? "");
  byId("starter").hidden = board !== undefined || state.starter === undefined;
  if (!board) return;
  setText(byId("title"), board.title ?? fileName);
  setText(byId("facts"), captions.facts(board));
  setText(byId("selection"), captions.selection(board));
  setMessage(byId("help"), captions.help(board));
  for (const id of ["title", "help"]) byId(id).title = byId(id).textContent;
  setMessage(byId("note"), captions.note(board));
  drawControls();
  drawBars(board, game);
  drawPalette();
  drawLists(board);
  drawStage(board, game);
  drawReport(board);
  drawAdvice();
  // The palette's pictures follow the theme, which shows in the colour of the page.
  const page = stage.querySelector("svg > rect")?.getAttribute("fill");
  const palette = [page, ...[...new Set(board.objects.map(({ kind }) => kind))].sort()].join();
  if (isEditing() && palette !== last.palette) {
    last.palette = palette;
    enqueue(loadOffers);
  }
}

function drawBars({ levelCount }: Board, game: Frame | undefined): void {
  byId("levels").hidden = levelCount < 2;
  byId("tools").hidden = byId("palette").hidden = !isEditing();
  byId("player").hidden = game?.replay !== null;
  byId("stepper").hidden = !game?.replay;
  byId("outcome").hidden = !game;
  if (!game) return;
  setText(byId("caption"), captions.outcome(game));
  byId("caption").className = game.outcome;
  setText(byId("store"), game.offer ?? "");
  const slider = byId("step", HTMLInputElement);
  slider.max = `${game.replay?.moves.length ?? 0}`;
  if (!slider.matches(":active")) slider.valueAsNumber = game.moves.length;
}

function drawStage(board: Board, game: Frame | undefined): void {
  slideBetween(last.game, game, () => drawPicture((game ?? board).svg ?? ""));
  last.game = game;
  zoomed();
  const { cursor, anchor } = game ? {} : state;
  drawReach(board);
  show("held", game ? [] : frames(heldObjects().map(cellOf)));
  show("marked", cursor && anchor ? frame(anchor, cursor) : []);
  show("cursor", cursor ? frame(cursor) : []);
  stage.classList.toggle("stale", state.reason !== undefined);
  stage.dataset.tool = isEditing() ? state.tool : "pan";

  const followed = game?.you.slice(0, 1) ?? (cursor ? [cursor] : []);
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
byId("starter").onclick = () => act(() => call("fill", state.starter ?? ""));
listenToPalette();
listenToPointer(zoomed);
new ResizeObserver(zoomed).observe(stage);
window.addEventListener("focus", () => {
  if (document.activeElement === document.body) stage.focus({ preventScroll: true });
});
reloadSoon();
