// Runs the author's actions in order, and keeps the page in step with the file.

import type { News } from "./messages";
import { messageOf } from "./errors";
import type { Frame } from "./protocol";
import { byId } from "./dom";
import { call, keep, kept } from "./host";
import { cellOf, choose, heldObjects, state } from "./state";
import { hasSmallTiles } from "./zoom";

let queue = Promise.resolve();
let waiting = 0;
let draw: () => void = () => undefined;
/** The news that the next reload answers. */
let pending: News[] = [];
/** The games of the levels that are not on show, by level. */
const pausedGames = new Map<number, Frame | undefined>();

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

export function reloadSoon(news: News = { type: "changed" }): void {
  if (pending.push(news) > 1) return;
  enqueue(() => {
    const chosen = pending.findLast((each) => each.type === "levelChosen");
    // A click in the text does not take the board away from a game.
    const followsCursor = !state.game && pending.some(({ type }) => type === "cursorMoved");
    pending = [];
    return reload(chosen ? chosen.level : followsCursor ? undefined : (state.board?.level ?? kept.level));
  });
}

/** Without a level, shows and selects what the text's cursor is on. */
export async function reload(level: number | undefined): Promise<void> {
  const [smallTiles, shown] = [hasSmallTiles(), state.board?.level];
  const board = await call("board", { level, focus: state.cursor, smallTiles }).catch((error: unknown) => ({
    reason: messageOf(error),
    starter: null,
  }));
  if ("reason" in board) {
    Object.assign(state, { reason: board.reason, starter: board.starter?.text });
    return;
  }
  if (state.game && level === shown && board.level !== shown) {
    state.reason = "That level is no longer in the file.";
    return;
  }
  if (shown !== undefined && board.level !== shown) {
    choose(undefined);
    pausedGames.set(shown, state.game);
    state.game = pausedGames.get(board.level);
  }
  Object.assign(state, { board, reason: undefined });
  keep({ level: board.level, brush: state.brush });
  const selected = board.objects.find(({ id }) => id === board.selected);
  if (selected) choose(cellOf(selected), [selected]);
  if (heldObjects().length === 0) state.held = [];

  // While the level cannot be played, the game waits at its last frame.
  if (state.game && board.whyUnplayable === null) {
    const { moves, replay } = state.game;
    try {
      state.game = await call("play", { level: board.level, moves, replay: replay ?? undefined, smallTiles });
    } catch (error) {
      // The text has changed since the board was drawn. Unlike a note, a reason ends with the next reload.
      state.reason = messageOf(error);
    }
  }
}

/** The index of the level on show. Throws while the picture is out of date. */
export function currentLevel(): number {
  if (!state.board || state.reason !== undefined) throw new Error(state.reason);
  return state.board.level;
}
