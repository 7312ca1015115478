// Between the core's lines and columns, and the editor's offsets.

import type { ChangeSpec, Text } from "@codemirror/state";
import type { Position, Range, TextEdit } from "../../../board/protocol";

export function toOffset(doc: Text, { line, character }: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + character, to);
}

export function toSpan(doc: Text, { start, end }: Range): { from: number; to: number } {
  return { from: toOffset(doc, start), to: toOffset(doc, end) };
}

export function toChanges(doc: Text, edits: TextEdit[]): ChangeSpec {
  return edits.map(({ range, newText }) => ({ ...toSpan(doc, range), insert: newText }));
}

export function toPosition(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}
