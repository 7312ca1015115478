// The extension's entry point. `server.ts` runs babalint, and `board/` hosts the page in `editors/board`.

import * as vscode from "vscode";
import { registerBoard } from "./board/register";
import { ConfigChanges } from "./configChanges";
import { exportPack } from "./exporting";
import { trackLevelContext } from "./levelContext";
import { followRenames } from "./renames";
import { Server } from "./server";
import { startWhenNeeded } from "./startup";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const [server, configs] = [new Server(context.extensionPath), new ConfigChanges()];
  const restartIfWanted = () => server.isWanted && server.restart();
  running = server;
  context.subscriptions.push(
    server.output,
    server.deletedFiles,
    configs,
    registerBoard(server, configs, context.extensionUri),
    trackLevelContext(server),
    followRenames(server, configs),
    startWhenNeeded(server),
    vscode.commands.registerCommand("babalint.exportPack", (_: unknown, chosen?: vscode.Uri[]) =>
      exportPack(server, chosen),
    ),
    vscode.commands.registerCommand("babalint.restart", () => server.restart()),
    vscode.commands.registerCommand("babalint.showOutput", () => server.output.show()),
    // Runs after a fix that edits a word list or a config, which would otherwise stay unsaved out of sight.
    vscode.commands.registerCommand("babalint.save", (uri: string) =>
      configs.saveSettings(vscode.Uri.parse(uri)),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(restartIfWanted),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (["babalint.path", "babalint.poll"].some((setting) => change.affectsConfiguration(setting)))
        await restartIfWanted();
    }),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
