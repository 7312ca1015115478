// Shades the tiles that the chosen word can reach.

import type { Board, BoardObject, Cell } from "./protocol";
import { call } from "./host";
import { frames, show } from "./overlay";
import { heldObjects, state } from "./state";

/** The object that was last asked about. Each new board has objects of its own. */
let chosen: BoardObject | undefined;
let tiles: Cell[] = [];

/** No key waits for the answer. Until it comes, a word that is still in hand keeps its old shade. */
export function drawReach({ level }: Board): void {
  const held = state.game || state.reason !== undefined ? [] : heldObjects();
  const object = held.length === 1 ? held[0] : undefined;
  if (object?.kind !== chosen?.kind) tiles = [];
  if (object && object !== chosen) void load(level, object);
  chosen = object;
  show("reach", frames(tiles));
}

async function load(level: number, object: BoardObject): Promise<void> {
  // An edit may have taken the object away, and then a new board is on its way.
  const found = await call("reach", { level, selection: { type: "things", things: [object] } }).catch(
    () => [],
  );
  if (object !== chosen) return;
  tiles = found;
  show("reach", frames(tiles));
}
