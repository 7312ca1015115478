// Runs the author's actions in order, and keeps the page in step with the file.

import { messageOf } from "../errors";
import { byId } from "./dom";
import { call, keep, kept } from "./host";
import { cellOf, choose, heldObjects, state } from "./state";
import { hasSmallTiles } from "./zoom";

let queue = Promise.resolve();
let waiting = 0;
let draw: () => void = () => undefined;
let pending: { followsText: boolean } | undefined;

export function drawWith(painter: () => void): void {
  draw = painter;
}

export function enqueue(work: () => unknown): void {
  waiting += 1;
  byId("level").ariaBusy = "true";
  queue = queue
    .then(work)
    .then(undefined, (error: unknown) => void (state.note = messageOf(error)))
    .then(draw)
    .catch(reportError)
    .finally(() => (byId("level").ariaBusy = `${--waiting > 0}`));
}

/** Each action meets the board that the one before it left, however fast the keys come. */
export function act(action: () => unknown): void {
  enqueue(() => {
    state.note = undefined;
    return action();
  });
}

export function reloadSoon(followsText = false): void {
  if (pending) {
    pending.followsText ||= followsText;
    return;
  }
  const asked = (pending = { followsText });
  enqueue(() => {
    pending = undefined;
    return reload(asked.followsText ? undefined : (state.board?.level ?? kept.level));
  });
}

/** Without a level, shows and selects what the text's cursor is on. */
export async function reload(level: number | undefined): Promise<void> {
  const smallTiles = hasSmallTiles();
  const board = await call("board", { level, focus: state.cursor, smallTiles }).catch((error: unknown) => ({
    reason: messageOf(error),
  }));
  if ("reason" in board) {
    Object.assign(state, { reason: board.reason, run: undefined });
    return;
  }
  if (board.level !== state.board?.level) {
    choose(undefined);
    state.run = undefined;
  }
  Object.assign(state, { board, reason: undefined });
  keep({ level: board.level, brush: state.brush });
  const selected = board.objects.find(({ id }) => id === board.selected);
  if (selected) choose(cellOf(selected), [selected]);
  if (heldObjects().length === 0) state.held = [];

  const { run } = state;
  if (run && board.whyUnplayable === null) {
    run.frame = await call("play", { level: board.level, moves: run.frame.moves, smallTiles });
  } else {
    state.run = undefined;
  }
}

/** The index of the level on show. Throws while the picture is out of date. */
export function currentLevel(): number {
  if (!state.board || state.reason !== undefined) throw new Error(state.reason);
  return state.board.level;
}
