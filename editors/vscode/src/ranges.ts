// Converts the protocol's ranges and edits to VS Code's.

import * as vscode from "vscode";
import type { Range, TextEdit } from "../../board/protocol";

export function toEdit({ range, newText }: TextEdit): vscode.TextEdit {
  return new vscode.TextEdit(toRange(range), newText);
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
