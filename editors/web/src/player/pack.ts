// The pack in the page, as src/ide/pack.rs wrote it, and the player's progress in it.

import { fromBase64, gunzip } from "../bytes";
import { recall, remember } from "../storage";

export interface Level {
  /** It changes with the board, so progress outlives a new export of the pack. */
  id: string;
  name: string;
  text: string;
  solution?: string;
}

export interface Pack {
  title: string;
  hasHints: boolean;
  levels: [Level, ...Level[]];
}

/** `moves` are those of the game in progress, and `best` is the shortest win. */
type Record = "moves" | "best";

const UNKEPT = "This browser cannot keep your progress, so closing the page will lose it.";

export async function readPack(): Promise<Pack> {
  const packed = document.getElementById("pack-1")?.textContent;
  if (!packed) throw new Error("This page holds no levels yet. `babalint export --to html` fills it.");
  try {
    return (await new Response(gunzip(fromBase64(packed))).json()) as Pack;
  } catch {
    throw new Error("This file is damaged. Ask its author to send it again.");
  }
}

export function progress({ id }: Level, record: Record): string | undefined {
  return recall(`babalint:${record}:${id}`)?.match(/^[udlrw]*$/)?.[0];
}

export function keepProgress({ id }: Level, record: Record, moves: string): void {
  remember(`babalint:${record}:${id}`, moves, UNKEPT);
}

/** The level that was last played, or else the first. */
export function lastLevel({ title, levels }: Pack): Level {
  const id = recall(`babalint:level:${title}`);
  return levels.find((level) => level.id === id) ?? levels[0];
}

export function keepLastLevel({ title }: Pack, { id }: Level): void {
  remember(`babalint:level:${title}`, id, UNKEPT);
}
