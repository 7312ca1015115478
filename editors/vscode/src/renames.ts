// When a level or its folder is renamed, its board and its entries in babalint.toml follow it.

import * as vscode from "vscode";
import { type BoardTab, boardTabs, restoreBoard } from "./board/layout";
import type { ConfigChanges } from "./configChanges";
import { messageOf } from "../../board/errors";
import type { Server } from "./server";

type Renames = vscode.FileRenameEvent["files"];

export function followRenames(server: Server, configs: ConfigChanges): vscode.Disposable {
  let boards: BoardTab[] = [];

  /** The renamed level is a new document, which knows nothing of the config's unsaved changes. */
  async function saveWaitingLevels(files: Renames): Promise<void> {
    for (const level of vscode.workspace.textDocuments) {
      if (renamed(level.uri, files) && configs.waitsFor(level)) await level.save();
    }
    await configs.settled();
  }

  async function moveEntries(files: Renames): Promise<void> {
    for (const { oldUri, newUri } of server.isWanted ? files : []) {
      const { config, note } = await server.request("babalint/renamed", {
        oldUri: oldUri.toString(),
        newUri: newUri.toString(),
      });
      if (config) await configs.apply(config);
      if (note) void vscode.window.showWarningMessage(note);
    }
  }

  async function moveBoards(files: Renames): Promise<void> {
    for (const board of boards.splice(0)) {
      const uri = renamed(board.uri, files);
      if (uri) await restoreBoard(board, uri);
    }
  }

  return vscode.Disposable.from(
    vscode.workspace.onWillRenameFiles((event) => {
      boards = boardTabs();
      event.waitUntil(saveWaitingLevels(event.files));
    }),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      Promise.all([moveEntries(files), moveBoards(files)]).catch((error: unknown) =>
        server.output.appendLine(messageOf(error)),
      ),
    ),
  );
}

/** Where a file is after the renames. Undefined if they do not touch it. */
function renamed(uri: vscode.Uri, files: Renames): vscode.Uri | undefined {
  const rename = files.find(({ oldUri }) => `${uri.toString()}/`.startsWith(`${oldUri.toString()}/`));
  return rename?.newUri.with({ path: rename.newUri.path + uri.path.slice(rename.oldUri.path.length) });
}
