import * as vscode from "vscode";
import { mayBeLevel, type Server } from "./server";
import { throttle } from "./throttle";

/** Keeps `babalint.isLevel` true while a level is being edited, so only levels get the board's button. */
export function trackLevelContext(server: Server): vscode.Disposable {
  const update = throttle(300, async () => {
    const document = vscode.window.activeTextEditor?.document;
    const isLevel = document !== undefined && mayBeLevel(document) && (await hasLevels(server, document));
    await vscode.commands.executeCommand("setContext", "babalint.isLevel", isLevel);
  });
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (mayBeLevel(document)) update();
    }),
    server.onDidChange(update),
  );
}

async function hasLevels(server: Server, { uri }: vscode.TextDocument): Promise<boolean> {
  const levels = await server
    .request("workspace/executeCommand", { command: "babalint.rules", arguments: [uri.toString()] })
    .catch(() => []);
  return levels.length > 0;
}
