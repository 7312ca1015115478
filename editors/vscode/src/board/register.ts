import * as vscode from "vscode";
import type { Position } from "../protocol";
import { mayBeLevel, type Server } from "../server";
import { BoardPanel } from "./panel";

const VIEW_TYPE = "babalint.board";

/** The command that opens the one board, and its return after a reload of the window. */
export function registerBoard(server: Server, extensionUri: vscode.Uri): vscode.Disposable {
  let board: BoardPanel | undefined;

  function adopt(panel: vscode.WebviewPanel): BoardPanel {
    panel.onDidDispose(() => (board = undefined));
    return new BoardPanel(panel, server, extensionUri);
  }

  /** The code lens passes a string and a position, the title bar a URI, and the palette nothing. */
  async function open(uri?: string | vscode.Uri, position?: Position): Promise<void> {
    const editor = uri === undefined ? vscode.window.activeTextEditor : await editorOf(uri.toString());
    if (editor && position) {
      const cursor = new vscode.Position(position.line, position.character);
      editor.selection = new vscode.Selection(cursor, cursor);
    }
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    board?.show(editor);
    board ??= adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Board", beside));
    board.follow(editor);
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand("babalint.openBoard", open),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(panel) {
        if (board) {
          panel.dispose();
        } else {
          board = adopt(panel);
          board.follow(vscode.window.visibleTextEditors.find(({ document }) => mayBeLevel(document)));
        }
        return Promise.resolve();
      },
    }),
  );
}

async function editorOf(uri: string): Promise<vscode.TextEditor> {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const wanted = vscode.Uri.parse(uri);
  const shown = [activeTextEditor, ...visibleTextEditors].find(
    (editor) => editor?.document.uri.toString() === wanted.toString(),
  );
  return shown ?? vscode.window.showTextDocument(wanted);
}
