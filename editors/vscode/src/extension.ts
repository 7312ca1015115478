import * as vscode from "vscode";
import { registerBoard } from "./board/register";
import { trackLevelContext } from "./levelContext";
import { Server } from "./server";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context.extensionPath);
  running = server;
  context.subscriptions.push(
    server.output,
    registerBoard(server, context.extensionUri),
    trackLevelContext(server),
    vscode.commands.registerCommand("babalint.restart", () => server.restart()),
    vscode.commands.registerCommand("babalint.showOutput", () => server.output.show()),
    vscode.commands.registerCommand("babalint.save", save),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (["babalint.path", "babalint.poll"].some((setting) => change.affectsConfiguration(setting)))
        await server.restart();
    }),
  );
  await server.restart();
}

/** Follows a fix that edits a word list or a config, which would else stay unsaved in the background. */
async function save(uri: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if (document.isDirty && !(await document.save())) await vscode.window.showTextDocument(document);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
