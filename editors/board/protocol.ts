// The server's private requests, as src/ide/board defines them. Neovim's plug-in makes the same ones.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export type Cell = [x: number, y: number];
export type Facing = "right" | "down" | "left" | "up";
export type Theme = "dark" | "light" | "high-contrast" | "high-contrast-light";

/** An object by its value, which outlives an edit as its place in the text does not. */
export interface Thing {
  kind: string;
  x: number;
  y: number;
  facing: Facing;
}

export interface BoardObject extends Thing {
  /** Its `data-object` in the SVG. */
  id: number;
  /** The kind, safe to show. */
  label: string;
  range: Range | null;
}

/** Something that has a place both on the board and in the text. */
export interface Located {
  cells: Cell[];
  range: Range | null;
}

export interface Rule extends Located {
  text: string;
  cancelled: boolean;
  /** No moves can break it. Always false in a game. */
  permanent: boolean;
  /** Null for a rule that no line of tiles spells. */
  arrow: string | null;
}

export interface Finding extends Located {
  severity: "error" | "warning" | "info";
  code: string;
  message: string;
}

export interface Stroke {
  text: string;
  ink: string;
  cell?: Cell;
}

/** A board and its rules. Asked with a theme it has `svg`, and without one `lines` and `legend`. */
export interface Picture {
  svg?: string;
  lines?: Stroke[][];
  /** Its entries are parted by three spaces. */
  legend?: string;
  rules: Rule[];
}

/** Moves worth watching. To step through them, send `babalint/play` the replay and a prefix of its moves. */
export interface Replay {
  kind: "stored" | "broken" | "found" | "shortcut" | "way";
  title: string;
  /** One letter a move. A broken solution is cut after the move at which it fails. */
  moves: string;
  /** What to say at the last move, such as why it fails. */
  ending: string | null;
  /** The gesture `accept` would add its way to the level's `expect`. */
  canAccept: boolean;
}

/** Tells of a win that can be watched, of something on some tiles, or of neither. */
export interface ReportLine {
  text: string;
  replay: Replay | null;
  cells: Cell[];
}

export interface ReportSection {
  heading: string;
  lines: ReportLine[];
}

/** What `babalint review` prints. `spare` has the ids of the objects to fade. */
export type Review =
  { state: "running"; seconds: number } | { state: "done"; sections: ReportSection[]; spare: number[] };

/** It holds only on a board with the same `puzzle`. */
interface Advice {
  puzzle: string;
  text: string;
}

export interface Hint extends Advice {
  /** The win that it leads along, or else empty. Passed back as `known`, it keeps the next hint on that route. */
  win: string;
}

/** No game that starts with `moves` can be won. */
export interface DeadEnd extends Advice {
  moves: string;
}

export interface Verdict {
  tone: "good" | "bad" | "open";
  text: string;
  /** What the command `babalint.solve` would do with `[uri, level]`, at length and in short. */
  offer: string | null;
  short: string | null;
  /** A long search is running, which `babalint.stopSearch` ends. */
  isSearching: boolean;
}

export interface Board extends Picture {
  /** Null for a file that is not open, such as a game's `.l`, which is read from the disk. */
  version: number | null;
  level: number;
  levelCount: number;
  title: string | null;
  /** Where the level starts in the text. */
  range: Range | null;
  width: number;
  height: number;
  /** The file counts rows from the bottom, and so should a caption. Cells here never do. */
  isYUp: boolean;
  /** Why no gesture but `store` and `accept` can work, or null. A single gesture may still be refused. */
  whyReadOnly: string | null;
  whyUnplayable: string | null;
  /** Part of the text cannot be read, so the picture may lack something. */
  damaged: boolean;
  /** The objects in the picture, each tile's top one first. */
  objects: BoardObject[];
  /** The id of the object at `position`. */
  selected: number | null;
  /** The rules that may form later, and what that list leaves out. Null for a level that cannot be played. */
  canForm: { rules: string[]; note: string | null } | null;
  findings: Finding[];
  verdict: Verdict | null;
  /** Those of `shortcuts` and `review` are among them. */
  replays: Replay[];
  shortcuts: ReportLine[];
  /** Null until it is asked for, and once an edit has changed the puzzle. */
  review: Review | null;
  /** Changes with any edit that matters to play. */
  puzzle: string;
}

/** Why a file has no board: it is excluded, no level, or cannot be read. */
export interface NoBoard {
  reason: string;
  /** For an empty file: the text of a small level to start from. */
  starter?: { text: string } | null;
}

/** The board after some moves. */
export interface Frame extends Picture {
  /** The moves that were played: those after the level has ended are dropped. */
  moves: string;
  outcome: "playing" | "stuck" | "won" | "transformed" | "destroyed" | "unplayed" | "limit";
  /** More moves would change nothing. */
  isOver: boolean;
  /** The outcome as a sentence. */
  caption: string;
  /** The rules that the last move made and broke. */
  gained: string[];
  lost: string[];
  /** The tiles of what is YOU, to keep in sight. */
  you: Cell[];
  /** The things that the last move moved, each with its `data-object` in the SVG. */
  slides: { object: number; from: Cell; to: Cell }[];
  /** The title of the offer to `store` these moves. Null unless they win and are not stored yet. */
  offer: string | null;
  /** The moves to `accept`: those of the replay, or of a shortcut that has been played. */
  acceptable: string | null;
  /** The replay that was asked about, judged against the level as it is now. */
  replay: Replay | null;
}

export interface Offer {
  kind: string;
  /** `WIN` or `wall`. */
  label: string;
  detail: string;
  formsRule: boolean;
  /** An object's drawing as SVG, if a theme was given. */
  picture?: string;
}

/** `box` is a rectangle's edge and `area` all of it. `path` joins its cells with lines. */
export type Shape =
  { type: "cells" | "path"; cells: Cell[] } | { type: "line" | "box" | "area"; from: Cell; to: Cell };

/** All that stands on a shape, the words of the sentences through a tile, or exactly these things. */
export type Selection = Shape | { type: "sentence"; cell: Cell } | { type: "things"; things: Thing[] };

export type Gesture =
  /**
   * `brush` is a kind (`wall`, `text:IS`), a word in capitals (`IS`), or several words (`baba is you`),
   * which are written from the shape's first tile: down if the shape goes down, and else across.
   * What stood on the tiles is replaced, unless `stack` is set.
   */
  | { type: "paint"; brush: string; shape: Shape; facing?: Facing; stack?: boolean }
  | { type: "delete"; selection: Selection }
  | { type: "move" | "copy"; selection: Selection; by: Cell }
  /** The top left corner of `things`, which may come from another level, lands on `at`. */
  | { type: "paste"; things: Thing[]; at: Cell }
  /** Without `facing`, a quarter turn clockwise. */
  | { type: "turn"; selection: Selection; facing?: Facing }
  /** `count` lines, 1 by default, of which `at` is the first. */
  | { type: "insert" | "remove"; line: "row" | "column"; at: number; count?: number }
  /** What a smaller board cuts off is deleted. */
  | { type: "resize"; width: number; height: number }
  /** `store` makes a win the solution, and `accept` adds its way to `expect`. */
  | { type: "store" | "accept"; moves: string };

/** Whole lines of a config, before and after a change. An empty `before` stands for the end of the file. */
export interface Patch {
  before: string;
  after: string;
}

/** `edits` make the change now. `patch` finds it again later, to undo or redo it among other edits. */
export interface ConfigEdit {
  uri: string;
  edits: TextEdit[];
  patch: Patch;
}

/** A win that a search found, for the plug-in to store. */
export interface FoundWin {
  level: number;
  moves: string;
}

export interface LevelName {
  level: number;
  name: string | null;
}

/** One undoable step. */
export interface Edited {
  edits: TextEdit[];
  /** The config's part of it: marks that move along, or the solution of a file that cannot hold one. */
  config: ConfigEdit | null;
  /** The things that were placed, moved or turned, as they are afterwards. */
  selection: Thing[];
  /** What the author might not have expected. */
  note: string | null;
}

/** One level of a file: that with the index `level`, or else the one at `position`, or else the first. */
export interface Place {
  uri: string;
  level?: number;
  position?: Position;
}

export interface RulesEntry {
  path: string;
  level: number;
  rules: string[];
  cancelled: string[];
}

export interface Look {
  theme?: Theme;
  /** The SVG will be shown small, so it gets larger letters and no captions. */
  smallTiles?: boolean;
  /** The width that text must fit: names are shortened, and then the board is cut into bands. */
  columns?: number;
}

/** A refusal is an error whose message is for the author. An outdated `version` is ContentModified. */
export interface Requests {
  /** Of a huge board, the part around `focus` is drawn. */
  "babalint/board": { params: Place & Look & { focus?: Cell }; result: Board | NoBoard };
  /** Best first: with `cell`, the words that would form a rule there. */
  "babalint/offers": { params: Place & { cell?: Cell; theme?: Theme }; result: Offer[] };
  "babalint/select": { params: Place & { selection: Selection }; result: Thing[] };
  /** The tiles that the selected words may ever get to. Empty where there is no bound. */
  "babalint/reach": { params: Place & { selection: Selection }; result: Cell[] };
  "babalint/edit": { params: Place & { version: number | null; gesture: Gesture }; result: Edited };
  /** Stateless: undo drops the last move, and restart all. It never changes the file. */
  "babalint/play": { params: Place & Look & { moves: string; replay?: Replay }; result: Frame };
  /** This and the next one search, so no move should wait for them. Cancelling one stops its search. */
  "babalint/hint": { params: Place & { moves: string; known: string }; result: Hint };
  "babalint/outlook": { params: Place & { moves: string }; result: DeadEnd | null };
  "babalint/levels": { params: Place; result: LevelName[] };
  /** After a file or a folder is renamed: the edit that makes the config's entries follow. */
  "babalint/renamed": {
    params: { oldUri: string; newUri: string };
    result: { config: ConfigEdit | null; note: string | null };
  };
}

/** The server's commands, which `workspace/executeCommand` runs. */
export interface Commands {
  "babalint.rules": { arguments: [uri: string]; result: RulesEntry[] };
  /** Ends when the search does. Without a win to store, the server reports the result itself. */
  "babalint.solve": { arguments: [uri: string, level: number]; result: FoundWin | null };
  /** Ends when the review does, which then is part of the level's board. */
  "babalint.review": { arguments: [uri: string, level: number]; result: null };
  "babalint.closeReview": { arguments: [uri: string, level: number]; result: null };
  "babalint.stopSearch": { arguments: []; result: null };
}
