// What the extension and the board's page say to each other.

import type {
  Board,
  Cell,
  Edited,
  Frame,
  Gesture,
  NoBoard,
  Offer,
  Range,
  Selection,
  Thing,
} from "../protocol";

/** What the page may ask for. Without a level, it means the one at the text's cursor. */
export interface Calls {
  board(asked: { level?: number; focus?: Cell; smallTiles: boolean }): Promise<Board | NoBoard>;
  play(asked: { level: number; moves: string; smallTiles: boolean }): Promise<Frame>;
  offers(asked: { level: number; cell?: Cell }): Promise<Offer[]>;
  select(asked: { level: number; selection: Selection }): Promise<Thing[]>;
  edit(asked: { level: number; gesture: Gesture }): Promise<Pick<Edited, "selection" | "note">>;
  /** Ends when the search does. */
  solve(level: number): Promise<void>;
  travel(direction: "undo" | "redo"): Promise<void>;
  save(asked: null): Promise<void>;
  /** Moves the text's cursor, if the text is in sight. */
  reveal(range: Range): void;
  /** Returns the things last copied on any board, after copying these. */
  clipboard(copied: Thing[] | null): Thing[];
}

export type FromPage = {
  [Name in keyof Calls]: { id: number; name: Name; argument: Parameters<Calls[Name]>[0] };
}[keyof Calls];

export type ToPage =
  | { type: "changed" | "cursorMoved" }
  | { type: "reply"; id: number; result: unknown }
  | { type: "refusal"; id: number; reason: string };
