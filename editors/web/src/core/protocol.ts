// The requests of the core, as ../../wasm/src/requests.rs routes them. A file's `uri` is its name.

import type { FoundWin, Place, Position, Range, Requests, TextEdit } from "../../../board/protocol";

export interface Content {
  text: string;
  /** A file that is being opened may hold any bytes. */
  isBase64?: boolean;
  version?: number;
}

export interface NamedText {
  name: string;
  text: string;
}

export interface Diagnostic {
  range: Range;
  severity: "error" | "warning" | "info";
  code: string | null;
  message: string;
}

/** A quick fix for the diagnostic with this range and code. It may edit another file. */
export interface Action extends Pick<Diagnostic, "range" | "code"> {
  title: string;
  uri: string;
  edits: TextEdit[];
}

export interface SearchResult {
  status: "solved" | "unwinnable" | "undecided" | "unplayed";
  moves: string | null;
  states: number;
  report: string;
  /** For `record`. */
  found: string;
}

/** The result of a search, that of a review, and the `board` whose review is closed. */
export interface Findings {
  found?: string;
  reviewed?: string;
  closed?: string;
}

interface InFile {
  uri: string;
}

export interface CoreRequests extends Omit<Requests, "babalint/renamed"> {
  diagnostics: { params: InFile; result: Diagnostic[] };
  hints: {
    params: InFile & Range & { columns: number };
    result: { position: Position; label: string; tooltip: string }[];
  };
  hover: { params: InFile & { position: Position }; result: { range: Range; text: string } | null };
  actions: { params: InFile & Range; result: Action[] };
  /** Best first. The first edit replaces what is typed, which `filter` should start with. */
  completions: {
    params: InFile & { position: Position };
    result: { label: string; detail: string; filter: string; edits: [TextEdit, ...TextEdit[]] }[];
  };
  /** `id` changes with any edit that matters to a search, and `board` to a review. `win` may be stored. */
  puzzle: {
    params: Place;
    result: { id: string; board: string; wantsSearch: boolean; win: FoundWin | null };
  };
  search: { params: Place & { effort: "short" | "long" | { states: number } }; result: SearchResult };
  /** The result is for `record`. */
  review: { params: Place; result: string };
  /** Tells the core what another worker has found, and which searches are running. */
  record: {
    params: InFile & Findings & { isRunning: boolean; longSearch?: string; reviewing?: string };
    result: null;
  };
  open: { params: InFile; result: NamedText & { note?: string } };
  share: { params: Place; result: NamedText };
  export: {
    params: { uris: string[]; title: string; hasHints: boolean; page: string };
    result: { html: string; losses: string[] };
  };
}

export type Method = keyof CoreRequests;
export type Params<Name extends Method> = CoreRequests[Name]["params"];
export type Result<Name extends Method> = CoreRequests[Name]["result"];

export interface Message {
  /** The files that have changed since the last message. Null removes one. */
  changed: Record<string, Content | null>;
  method: Method;
  params: unknown;
}

/** After a crash, the worker is of no more use. */
export type Reply = { result: unknown } | { refusal: string } | { crash: string };
