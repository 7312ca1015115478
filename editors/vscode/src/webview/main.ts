import type { Action, FromPage, ToPage, View } from "../board/messages";
import { nextInStack, selectedObject } from "../board/selection";
import type { Board } from "../protocol";
import * as captions from "./captions";
import { byId, setText } from "./dom";
import { listenToKeys } from "./keyboard";
import { drawLists } from "./lists";
import { drawPicture, markTiles, stage, tileOf } from "./picture";
import { listenToPointer } from "./pointer";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const extension = acquireVsCodeApi();
let board: Board | undefined;

function send(action: Action, version = board?.version): void {
  if (version !== undefined) extension.postMessage({ type: "action", action, version });
}

function draw(view: View): void {
  byId("empty").hidden = view.state !== "empty";
  byId("level").hidden = view.state === "empty";
  if (view.state === "empty") {
    board = undefined;
    setText("empty", view.reason);
    return;
  }
  board = view.board;
  drawPicture(board.svg);
  drawLists(board, (range) => send({ type: "reveal", range }));
  markTiles("chosen", [view.tile]);
  stage.classList.toggle("stale", view.state === "stale");
  stage.classList.toggle("editable", board.editable);
  byId("tools").hidden = !board.editable;
  const cell = view.tile ?? selectedObject(board);
  byId("add").toggleAttribute("disabled", !cell);
  byId("remove").toggleAttribute("disabled", !cell || !nextInStack(board, cell));

  const selection = captions.selection(view);
  if (cell && selection !== byId("selection").textContent) {
    tileOf(cell)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  setText("title", board.title ?? view.fileName);
  setText("facts", captions.facts(view));
  setText("selection", selection);
  setText("help", captions.help(view));
  setText("note", captions.note(view));
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data === "focus") stage.focus({ preventScroll: true });
  else draw(data);
});
for (const type of ["add", "remove", "undo", "redo"] as const) {
  byId(type).addEventListener("click", () => {
    stage.focus();
    send({ type });
  });
}
listenToPointer(() => board, send);
listenToKeys(send);
extension.postMessage({ type: "ready" });
