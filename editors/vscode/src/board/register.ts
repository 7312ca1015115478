import * as vscode from "vscode";
import type { ConfigChanges } from "../configChanges";
import { openDocument } from "../files";
import type { Position } from "../../../board/protocol";
import type { Server } from "../server";
import { BoardEditor, type Shared } from "./editor";
import { Edits } from "./edits";
import { boardsGroup, GAME_BOARD, openBoard, openText, TEXT_BOARD, uriOf } from "./layout";
import { pickLevel } from "./levelPicker";

/** A game in play and a selection outlive a look at another tab. */
const PANEL = { retainContextWhenHidden: true };

/** The board as an editor of a level's text and as a viewer of the game's files, and its commands. */
export function registerBoard(
  server: Server,
  configs: ConfigChanges,
  extensionUri: vscode.Uri,
): vscode.Disposable {
  const shared: Shared = {
    server,
    extensionUri,
    edits: new Edits(server, configs),
    clipboard: [],
    firstLevels: new Map(),
  };
  const boards = new Set<BoardEditor>();

  function adopt(panel: vscode.WebviewPanel, uri: vscode.Uri, document?: vscode.TextDocument): void {
    const board = new BoardEditor(shared, panel, uri, document);
    boards.add(board);
    panel.onDidDispose(() => boards.delete(board));
  }

  async function openUntitled(uri: vscode.Uri): Promise<void> {
    const column = boardsGroup()?.viewColumn ?? vscode.ViewColumn.Beside;
    const document = await vscode.workspace.openTextDocument(uri);
    adopt(vscode.window.createWebviewPanel(`${TEXT_BOARD}.untitled`, uri.path, column, PANEL), uri, document);
  }

  /**
   * A lens passes a string and a position, the title bar a URI, and the palette nothing.
   * The lens of a line with many levels also asks to pick one.
   */
  async function open(named?: string | vscode.Uri, position?: Position, picks?: boolean): Promise<void> {
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    const uri =
      typeof named === "string" ? vscode.Uri.parse(named) : (named ?? (activeTab && uriOf(activeTab)));
    if (!uri) return void vscode.window.showInformationMessage("Open a level to see its board.");
    if (uri.path.toLowerCase().endsWith(".l") && (await isBinary(uri))) {
      return vscode.commands.executeCommand("vscode.openWith", uri, GAME_BOARD);
    }
    const level = picks ? await pickLevel(server, uri) : undefined;
    if (picks && level === undefined) return;
    for (const editor of vscode.window.visibleTextEditors) {
      if (position && !picks && editor.document.uri.toString() === uri.toString()) {
        editor.selection = new vscode.Selection(
          position.line,
          position.character,
          position.line,
          position.character,
        );
      }
    }
    await show(uri, level);
  }

  function boardsOf(uri: vscode.Uri): BoardEditor[] {
    return [...boards].filter((board) => board.uri.toString() === uri.toString());
  }

  /** Without a level, shows the one at the text's cursor. */
  async function show(uri: vscode.Uri, level: number | undefined): Promise<void> {
    const [shown] = boardsOf(uri);
    if (!shown && level !== undefined) shared.firstLevels.set(uri.toString(), level);
    if (uri.scheme !== "untitled") await openBoard(uri);
    else if (shown) shown.panel.reveal();
    else await openUntitled(uri);
    for (const board of boardsOf(uri)) board.showLevel(level);
  }

  /** For a lens or a code action. The board shows the review, and its progress. */
  async function review(uri: string, level: number): Promise<void> {
    await Promise.all([show(vscode.Uri.parse(uri), level), server.execute("babalint.review", uri, level)]);
  }

  /** For the palette: the level on the active board, or else the one at the cursor. */
  async function reviewActive(): Promise<unknown> {
    const active = [...boards].find(({ panel }) => panel.active);
    if (active) return active.review(active.level);
    const editor = vscode.window.activeTextEditor;
    if (!editor) return void vscode.window.showInformationMessage("Open a level to review it.");
    const [uri, { line, character }] = [editor.document.uri.toString(), editor.selection.active];
    const board = await server.request("babalint/board", { uri, position: { line, character } });
    if ("reason" in board) return void vscode.window.showInformationMessage(board.reason);
    return review(uri, board.level);
  }

  /** For a lens or a code action. It stores the win by the same edit as the board does. */
  async function solve(uri: string, level: number): Promise<void> {
    const win = await server.execute("babalint.solve", uri, level);
    if (!win) return;
    const [place, document] = [{ uri, level: win.level }, openDocument(vscode.Uri.parse(uri))];
    const { note } = await shared.edits.make(place, document, { type: "store", moves: win.moves });
    if (note) void vscode.window.showInformationMessage(note);
  }

  const gameFiles: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    async resolveCustomEditor({ uri }, panel) {
      if (await isBinary(uri)) adopt(panel, uri);
      else setImmediate(() => void reopenAsText(uri, panel));
    },
  };
  const texts: vscode.CustomTextEditorProvider = {
    resolveCustomTextEditor: (document, panel) => adopt(panel, document.uri, document),
  };
  const options = { webviewOptions: PANEL };
  return vscode.Disposable.from(
    vscode.commands.registerCommand("babalint.openBoard", open),
    vscode.commands.registerCommand("babalint.goToLevel", () => open(undefined, undefined, true)),
    vscode.commands.registerCommand("babalint.solve", solve),
    vscode.commands.registerCommand("babalint.review", review),
    vscode.commands.registerCommand("babalint.reviewLevel", reviewActive),
    vscode.commands.registerCommand("babalint.openText", openText),
    vscode.window.registerCustomEditorProvider(TEXT_BOARD, texts, options),
    vscode.window.registerCustomEditorProvider(GAME_BOARD, gameFiles, options),
  );
}

/** Lex and Lisp sources end in `.l` too. A file that cannot be read is left to the server to explain. */
function isBinary(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.readFile(uri).then(
    (bytes) => bytes.includes(0),
    () => true,
  );
}

async function reopenAsText(uri: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
  await vscode.commands.executeCommand("vscode.openWith", uri, "default", panel.viewColumn);
  panel.dispose();
}
