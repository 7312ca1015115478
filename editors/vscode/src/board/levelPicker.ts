import * as vscode from "vscode";
import type { Server } from "../server";

/** Asks which level of a file to show. The author may type its number or its name. */
export async function pickLevel(server: Server, uri: vscode.Uri): Promise<number | undefined> {
  const items = server
    .request("babalint/levels", { uri: uri.toString() })
    .then((levels) =>
      levels.map(({ level, name }) => ({ label: `${level}`, description: name ?? "", level })),
    );
  const options = { placeHolder: "Type a level's number or name", matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.level;
}
