import * as vscode from "vscode";
import type { Server } from "./server";
import { throttle } from "../../board/throttle";

/** Keeps the paths of the levels in sight in `babalint.levels`, so that only levels get the board's button. */
export function trackLevelContext(server: Server): vscode.Disposable {
  const update = throttle(300, async () => {
    const documents = vscode.window.visibleTextEditors.map(({ document }) => document);
    const paths = await Promise.all(documents.map((document) => pathsIfLevel(server, document)));
    await vscode.commands.executeCommand("setContext", "babalint.levels", paths.flat());
  });
  return vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (server.isAttachedTo(document)) update();
    }),
    server.onDidChange(update),
  );
}

/** A window knows a local file by one spelling of its path, and a remote one by the other. */
async function pathsIfLevel(server: Server, document: vscode.TextDocument): Promise<string[]> {
  if (!server.isAttachedTo(document)) return [];
  const { uri } = document;
  const levels = await server.execute("babalint.rules", uri.toString()).catch(() => []);
  return levels.length > 0 ? [uri.path, uri.fsPath] : [];
}
