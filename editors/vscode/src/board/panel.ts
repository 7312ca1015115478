import * as path from "node:path";
import * as vscode from "vscode";
import { messageOf } from "../errors";
import { mayBeLevel, type Server } from "../server";
import { throttle } from "../throttle";
import { Controller } from "./controller";
import { LevelText } from "./levelText";
import type { FromPage, ToPage, View } from "./messages";
import { page } from "./page";

const NO_LEVEL: View = { state: "empty", reason: "Open a level to see its board." };

/** Keeps a webview in step with the level that was last edited. */
export class BoardPanel {
  private shown: Controller | undefined;
  /** The active editor, until the server says that it holds a level. */
  private candidate: vscode.TextEditor | undefined;
  private view = NO_LEVEL;
  private isDisposed = false;
  private wantsFocus = false;
  private readonly refresh = throttle(10, () => this.draw());

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly server: Server,
    extensionUri: vscode.Uri,
  ) {
    const assets = vscode.Uri.joinPath(extensionUri, "dist", "webview");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    panel.webview.html = page(panel.webview, assets);
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message)),
      panel.onDidChangeViewState(() => this.focusPage()),
      server.onDidChange(this.refresh),
      vscode.window.onDidChangeActiveColorTheme(this.refresh),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.cursorMoved(textEditor)),
      // Choosing JSON as an untitled file's language opens it anew, in the same editor.
      vscode.workspace.onDidOpenTextDocument(() => this.follow(vscode.window.activeTextEditor)),
      vscode.workspace.onDidCloseTextDocument(this.refresh),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (mayBeLevel(document)) this.refresh();
      }),
    );
    panel.onDidDispose(() => {
      this.isDisposed = true;
      listeners.dispose();
    });
  }

  /** Comes to the front, without covering the editor. */
  show(editor: vscode.TextEditor | undefined): void {
    const wouldCover = editor !== undefined && editor.viewColumn === this.panel.viewColumn;
    this.panel.reveal(wouldCover ? vscode.ViewColumn.Beside : undefined, true);
  }

  /** Switches to the editor's level. Any other file leaves the board as it is. */
  follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !mayBeLevel(editor.document)) return;
    if (editor.document === this.shown?.text.document) {
      this.shown.text.editor = editor;
      this.candidate = undefined;
    } else {
      this.candidate = editor;
    }
    this.refresh();
  }

  private takeFocus(): void {
    this.wantsFocus = true;
    this.panel.reveal();
    this.focusPage();
  }

  /** Just after a blur, `reveal` can leave the focus on the frame around the page, where keys are lost. */
  private focusPage(): void {
    if (!this.wantsFocus || !this.panel.active) return;
    this.wantsFocus = false;
    this.post("focus");
  }

  private cursorMoved(editor: vscode.TextEditor): void {
    if (editor !== this.shown?.text.editor) return;
    // While the board has the focus, the cursor moves only because of the board.
    if (!this.panel.active) this.shown.tile = undefined;
    this.refresh();
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === "action") await this.shown?.enqueue(message.action, message.version);
    this.refresh();
  }

  private async draw(): Promise<void> {
    if (this.isDisposed || !this.panel.visible) return;
    try {
      await this.switchToCandidate();
      this.view = await this.currentView();
      this.post(this.view);
    } catch (error) {
      this.post({ state: "empty", reason: messageOf(error) });
    }
  }

  private async switchToCandidate(): Promise<void> {
    const { candidate } = this;
    if (!candidate) return;
    const text = new LevelText(this.server, candidate);
    if (!(await text.board()) || candidate !== this.candidate) return;
    this.candidate = undefined;
    this.shown = new Controller(text, () => this.takeFocus());
    this.view = NO_LEVEL;
  }

  private async currentView(): Promise<View> {
    if (this.shown?.text.document.isClosed) this.shown = undefined;
    const { shown, view } = this;
    if (!shown) return NO_LEVEL;
    const board = await shown.board();
    if (!board) return view.state === "empty" ? view : { ...view, state: "stale" };
    const { text, tile, refusal } = shown;
    return { state: "live", fileName: path.basename(text.document.fileName), board, tile, refusal };
  }

  private post(message: ToPage): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }
}
