import * as vscode from "vscode";
import { messageOf } from "../../../board/errors";
import type { Place, Theme, Thing } from "../../../board/protocol";
import { toRange } from "../ranges";
import type { Server } from "../server";
import type { Edits } from "./edits";
import { pickLevel } from "./levelPicker";
import type { Calls, FromPage, ToPage } from "../../../board/messages";
import { showPage } from "./page";
import { UntitledHistory } from "./untitled";

/** What all boards have in common. */
export interface Shared {
  server: Server;
  edits: Edits;
  extensionUri: vscode.Uri;
  clipboard: Thing[];
  /** By URI, the level that a board which is about to open must show. Its page cannot be told yet. */
  firstLevels: Map<string, number>;
}

/** One file's board: tells the page when to look again, and passes its calls on. */
export class BoardEditor implements Calls {
  /** The level on show. */
  level = 0;
  private isDisposed = false;
  private hinting: vscode.CancellationTokenSource | undefined;
  private readonly history: UntitledHistory | undefined;

  constructor(
    private readonly shared: Shared,
    readonly panel: vscode.WebviewPanel,
    readonly uri: vscode.Uri,
    /** None for a binary file. */
    private readonly document?: vscode.TextDocument,
  ) {
    this.history = document?.isUntitled ? new UntitledHistory(document) : undefined;
    showPage(panel.webview, shared.extensionUri, uri);
    const changed = () => {
      if (panel.visible) this.post({ type: "changed" });
    };
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromPage) => this.answer(message)),
      panel.onDidChangeViewState(changed),
      shared.server.onDidChange(changed),
      vscode.window.onDidChangeActiveColorTheme(changed),
      vscode.workspace.onDidChangeTextDocument((change) => {
        if (change.document === document) changed();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        // While the board has the focus, the cursor moves only because of the board.
        if (textEditor.document === document && !panel.active) this.post({ type: "cursorMoved" });
      }),
      vscode.workspace.onDidCloseTextDocument(() => {
        if (document?.isUntitled && document.isClosed) panel.dispose();
      }),
      ...(document ? [] : [watch(uri, changed)]),
    );
    panel.onDidDispose(() => {
      this.isDisposed = true;
      this.hinting?.cancel();
      listeners.dispose();
    });
  }

  /** Without a level, shows the one at the text's cursor. */
  showLevel(level?: number): void {
    this.post({ type: "levelChosen", level });
  }

  board: Calls["board"] = async ({ level, ...look }) => {
    const { server, firstLevels } = this.shared;
    const first = firstLevels.get(this.uri.toString());
    firstLevels.delete(this.uri.toString());
    const board = await server.request("babalint/board", {
      ...this.place(first ?? level),
      ...look,
      theme: theme(),
    });
    if ("level" in board) this.level = board.level;
    if (first !== undefined && "range" in board && board.range) this.reveal(board.range);
    return board;
  };

  play: Calls["play"] = ({ level, ...asked }) =>
    this.shared.server.request("babalint/play", { ...this.place(level), ...asked, theme: theme() });

  offers: Calls["offers"] = ({ level, cell }) =>
    this.shared.server.request("babalint/offers", { ...this.place(level), cell, theme: theme() });

  select: Calls["select"] = ({ level, selection }) =>
    this.shared.server.request("babalint/select", { ...this.place(level), selection });

  reach: Calls["reach"] = ({ level, selection }) =>
    this.shared.server.request("babalint/reach", { ...this.place(level), selection });

  edit: Calls["edit"] = ({ level, gesture }) => {
    const make = () => this.shared.edits.make(this.place(level), this.document, gesture);
    return this.history ? this.history.record(make) : make();
  };

  search: Calls["search"] = (level) =>
    this.shared.server.execute("babalint.solve", this.uri.toString(), level);

  review: Calls["review"] = (level) =>
    this.shared.server.execute("babalint.review", this.uri.toString(), level);

  closeReview: Calls["closeReview"] = (level) =>
    this.shared.server.execute("babalint.closeReview", this.uri.toString(), level);

  stopSearch: Calls["stopSearch"] = () => this.shared.server.execute("babalint.stopSearch");

  hint: Calls["hint"] = async (asked) => {
    this.hinting?.cancel();
    const { token } = (this.hinting = new vscode.CancellationTokenSource());
    return (
      asked && this.shared.server.request("babalint/hint", { uri: this.uri.toString(), ...asked }, token)
    );
  };

  outlook: Calls["outlook"] = (asked) =>
    this.shared.server.request("babalint/outlook", { uri: this.uri.toString(), ...asked });

  pickLevel: Calls["pickLevel"] = () => pickLevel(this.shared.server, this.uri);

  fill: Calls["fill"] = async (text) => {
    if (this.document?.getText().trim() !== "") return;
    const edit = new vscode.WorkspaceEdit();
    edit.replace(this.uri, new vscode.Range(0, 0, this.document.lineCount, 0), text);
    await vscode.workspace.applyEdit(edit);
  };

  travel: Calls["travel"] = async (direction) => {
    if (this.history) await this.history.travel(direction);
    // The command acts on the active editor, which the author may have left since.
    else if (this.panel.active) await vscode.commands.executeCommand(direction);
  };

  save: Calls["save"] = async () => {
    await this.document?.save();
  };

  reveal: Calls["reveal"] = (range) => {
    const { start } = toRange(range);
    for (const editor of this.textEditors()) {
      editor.selection = new vscode.Selection(start, start);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  };

  clipboard: Calls["clipboard"] = (copied) => (this.shared.clipboard = copied ?? this.shared.clipboard);

  private textEditors(): vscode.TextEditor[] {
    return vscode.window.visibleTextEditors.filter(({ document }) => document === this.document);
  }

  private place(level: number | undefined): Place {
    const editors = this.textEditors();
    const editor = editors.find((shown) => shown === vscode.window.activeTextEditor) ?? editors[0];
    const cursor = level === undefined ? editor?.selection.active : undefined;
    return {
      uri: this.uri.toString(),
      level,
      position: cursor && { line: cursor.line, character: cursor.character },
    };
  }

  private async answer({ id, name, argument }: FromPage): Promise<void> {
    try {
      this.post({ type: "reply", id, result: await this[name](argument as never) });
    } catch (error) {
      this.post({ type: "refusal", id, reason: messageOf(error) });
    }
  }

  private post(message: ToPage): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }
}

function theme(): Theme {
  const { Light, Dark, HighContrast, HighContrastLight } = vscode.ColorThemeKind;
  const themes = {
    [Light]: "light",
    [Dark]: "dark",
    [HighContrast]: "high-contrast",
    [HighContrastLight]: "high-contrast-light",
  } as const;
  return themes[vscode.window.activeColorTheme.kind];
}

/** A game's level is two files, which its own editor rewrites. */
function watch(uri: vscode.Uri, changed: () => void): vscode.Disposable {
  const files = new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*.{l,ld}");
  const watcher = vscode.workspace.createFileSystemWatcher(files);
  watcher.onDidChange(changed);
  watcher.onDidCreate(changed);
  watcher.onDidDelete(changed);
  return watcher;
}
