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
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("babalint.path")) await server.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
