// Playing a level, and stepping through a solution. Both are only a list of moves.

import type { Replay } from "./protocol";
import { edit } from "./editing";
import { call } from "./host";
import { currentLevel, reloadSoon } from "./session";
import { state } from "./state";
import { hasSmallTiles } from "./zoom";

async function show(moves: string, replay?: Replay): Promise<void> {
  state.game = await call("play", { level: currentLevel(), moves, replay, smallTiles: hasSmallTiles() });
}

function played(): string {
  return state.game?.moves ?? "";
}

export function start(replay?: Replay): Promise<void> {
  return show("", replay);
}

export function stop(): void {
  state.game = undefined;
  reloadSoon();
}

export function move(letter: string): Promise<void> {
  return show(played() + letter);
}

export function takeBack(): Promise<void> {
  return show(played().slice(0, -1));
}

export function stepTo(count: number): Promise<void> {
  const replay = state.game?.replay;
  return replay ? show(replay.moves.slice(0, Math.max(count, 0)), replay) : Promise.resolve();
}

export function stepBy(count: number): Promise<void> {
  return stepTo(played().length + count);
}

/** Leaves the solution, to play on from this move. */
export function takeOver(): Promise<void> {
  return show(played());
}

export async function store(): Promise<void> {
  if (state.game?.offer) await edit({ type: "store", moves: played() });
}

/** A shortcut that has been accepted is none any more, so its replay ends. */
export async function accept(moves = state.game?.acceptable): Promise<void> {
  if (typeof moves !== "string") return;
  const isWatched = state.game?.replay?.kind === "shortcut";
  await edit({ type: "accept", moves });
  if (isWatched) stop();
}
