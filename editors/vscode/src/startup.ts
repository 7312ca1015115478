// The extension is active in every window, since a config can appear at any time. The server starts
// only once there is something for it to read.

import * as vscode from "vscode";
import { isUsual } from "./attachments";
import { CONFIG_NAME, exists } from "./files";
import type { Server } from "./server";

export function startWhenNeeded(server: Server): vscode.Disposable {
  const { workspace } = vscode;
  const start = () => void server.ensureStarted();
  const consider = async (document: vscode.TextDocument) => {
    if (!server.isWanted && (isUsual(document) || (await hasConfigAbove(document.uri)))) start();
  };
  for (const document of workspace.textDocuments) void consider(document);
  const search = async () => {
    if (!server.isWanted && (await workspace.findFiles(`**/${CONFIG_NAME}`, undefined, 1)).length > 0)
      start();
  };
  void search();
  const watcher = workspace.createFileSystemWatcher(`**/${CONFIG_NAME}`);
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(start),
    workspace.onDidOpenTextDocument(consider),
    workspace.onDidChangeWorkspaceFolders(search),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor && consider(editor.document)),
  );
}

async function hasConfigAbove(uri: vscode.Uri): Promise<boolean> {
  const folder = vscode.Uri.joinPath(uri, "..");
  if (uri.scheme !== "file" || folder.path === uri.path) return false;
  return (await exists(vscode.Uri.joinPath(folder, CONFIG_NAME))) || hasConfigAbove(folder);
}
