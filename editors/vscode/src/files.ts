// Small questions about files and their documents.

import * as vscode from "vscode";

export const CONFIG_NAME = "babalint.toml";

export async function exists(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    () => true,
    (error: unknown) => !(error instanceof vscode.FileSystemError && error.code.startsWith("FileNot")),
  );
}

/** The document of a file, if VS Code holds one. */
export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}
