// What the extension and the board's page say to each other.

import type { Board, Cell, Range } from "../protocol";

/** `empty` has no picture; `stale` has the last one that could be drawn. */
export type View =
  | { state: "empty"; reason: string }
  | {
      state: "live" | "stale";
      fileName: string;
      board: Board;
      /** The chosen tile, while no object is selected. */
      tile: Cell | undefined;
      /** Why the last action was refused. */
      refusal: string | undefined;
    };

export type ToPage = View | "focus";

export type Action =
  | { type: "click"; cell: Cell }
  | { type: "drop"; object: number; cell: Cell }
  | { type: "step"; by: Cell }
  | { type: "reveal"; range: Range }
  | { type: "pick" | "release" | "add" | "remove" | "undo" | "redo" };

/** `version` is that of the text whose picture the author was looking at. */
export type FromPage = { type: "ready" } | { type: "action"; action: Action; version: number };
