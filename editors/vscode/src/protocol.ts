// The server's internal requests, as src/ide/board.rs defines them.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Cell {
  x: number;
  y: number;
}

export interface BoardObject extends Cell {
  id: number;
  kind: string;
  range: Range | null;
}

/** Something that has a place both on the board and in the text. */
export interface Located {
  cells: [x: number, y: number][];
  range: Range | null;
}

export interface Rule extends Located {
  text: string;
  cancelled: boolean;
  arrow: string | null;
}

export interface Finding extends Located {
  severity: "error" | "warning" | "info";
  code: string;
  message: string;
}

export interface Board {
  version: number;
  level: number;
  levelCount: number;
  title: string | null;
  width: number;
  height: number;
  editable: boolean;
  damaged: boolean;
  svg: string;
  /** Each tile's top one first. */
  objects: BoardObject[];
  selected: number | null;
  rules: Rule[];
  findings: Finding[];
}

export interface Offer {
  kind: string;
  detail: string;
  formsRule: boolean;
}

export type Gesture =
  | ({ type: "move"; object: number } & Cell)
  | ({ type: "add"; kind: string } & Cell)
  | { type: "remove"; object: number };

export interface RulesEntry {
  path: string;
  level: number;
  rules: string[];
  cancelled: string[];
}

export interface Requests {
  "babalint/board": {
    params: { uri: string; position?: Position; theme: "dark" | "light" };
    result: Board | null;
  };
  "babalint/offers": { params: { uri: string } & Cell; result: Offer[] | null };
  "babalint/edit": {
    params: { uri: string; version: number; gesture: Gesture };
    result: { range: Range; newText: string }[];
  };
  "workspace/executeCommand": {
    params: { command: "babalint.rules"; arguments: [uri: string] };
    result: RulesEntry[];
  };
}
