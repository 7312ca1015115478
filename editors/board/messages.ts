// What the board's page and its host, which is VS Code or the playground, say to each other.

import type {
  Board,
  Cell,
  DeadEnd,
  Edited,
  FoundWin,
  Frame,
  Gesture,
  Hint,
  NoBoard,
  Offer,
  Range,
  Replay,
  Selection,
  Thing,
} from "./protocol";

/** What the page may ask for. Without a level, it means the one at the text's cursor. */
export interface Calls {
  board(asked: { level?: number; focus?: Cell; smallTiles: boolean }): Promise<Board | NoBoard>;
  play(asked: { level: number; moves: string; replay?: Replay; smallTiles: boolean }): Promise<Frame>;
  offers(asked: { level: number; cell?: Cell }): Promise<Offer[]>;
  select(asked: { level: number; selection: Selection }): Promise<Thing[]>;
  reach(asked: { level: number; selection: Selection }): Promise<Cell[]>;
  edit(asked: { level: number; gesture: Gesture }): Promise<Pick<Edited, "selection" | "note">>;
  /** Ends when the search does. */
  search(level: number): Promise<FoundWin | null>;
  /** Ends when the review does. The host says that the board has changed, both as it starts and as it ends. */
  review(level: number): Promise<unknown>;
  closeReview(level: number): Promise<unknown>;
  /** Stops the search or the review. */
  stopSearch(asked: null): Promise<unknown>;
  /** Stops the search for the hint before it. Null does only that. */
  hint(asked: { level: number; moves: string; known: string } | null): Promise<Hint | null>;
  outlook(asked: { level: number; moves: string }): Promise<DeadEnd | null>;
  pickLevel(asked: null): Promise<number | undefined>;
  /** Gives an empty file its first text. */
  fill(text: string): Promise<void>;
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

/** `levelChosen` without a level means the one at the text's cursor. */
export type News = { type: "changed" | "cursorMoved" } | { type: "levelChosen"; level?: number };

export type ToPage =
  News | { type: "reply"; id: number; result: unknown } | { type: "refusal"; id: number; reason: string };
