import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import type { Board, Cell, Gesture, Offer, Range } from "../protocol";
import type { Server } from "../server";
import { OwnEdits } from "./ownEdits";

const TEXT_CHANGED = "The text has changed, so that edit was not made.";

/** The document behind a board: its cursor, its picture and its edits. */
export class LevelText {
  private readonly ownEdits = new OwnEdits();

  constructor(
    private readonly server: Server,
    public editor: vscode.TextEditor,
  ) {}

  get document(): vscode.TextDocument {
    return this.editor.document;
  }

  private get uri(): string {
    return this.document.uri.toString();
  }

  board(): Promise<Board | null> {
    const { Light, HighContrastLight } = vscode.ColorThemeKind;
    const theme = [Light, HighContrastLight].includes(vscode.window.activeColorTheme.kind) ? "light" : "dark";
    const { line, character } = this.editor.selection.active;
    return this.server.request("babalint/board", { uri: this.uri, position: { line, character }, theme });
  }

  async offers({ x, y }: Cell): Promise<Offer[]> {
    return (await this.server.request("babalint/offers", { uri: this.uri, x, y })) ?? [];
  }

  /** Throws if anything but the board has changed the text since version `seen`. */
  requireOnlyOwnEditsSince(seen: number): void {
    if (!this.ownEdits.explain(seen, this.document.version)) throw new Error(TEXT_CHANGED);
  }

  /** Makes one undoable edit to exactly this version of the text, or throws the reason not to. */
  async apply(version: number, gesture: Gesture): Promise<void> {
    const editor = await this.visibleEditor();
    const edits = await this.server
      .request("babalint/edit", { uri: this.uri, version, gesture })
      .catch((error: unknown) => {
        const isStale = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
        throw isStale ? new Error(TEXT_CHANGED) : error;
      });
    // `edit` checks the version again in the window, which may be a keystroke ahead of us.
    const isApplied =
      this.document.version === version &&
      (await editor.edit((builder) => {
        for (const { range, newText } of edits) builder.replace(toRange(range), newText);
      }));
    if (!isApplied) throw new Error(TEXT_CHANGED);
    if (edits.length > 0) this.ownEdits.record(version, version + 1);
  }

  /** Takes the focus, because VS Code's undo acts on whatever has it. */
  async travel(direction: "undo" | "redo"): Promise<void> {
    const before = this.document.version;
    this.editor = await vscode.window.showTextDocument(this.document, this.editor.viewColumn);
    await vscode.commands.executeCommand(direction);
    this.ownEdits.record(before, this.document.version);
  }

  async reveal(range: Range): Promise<void> {
    const editor = await this.visibleEditor();
    const { start } = toRange(range);
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  /** An editor is disposed when its tab is covered, so the text may need to be shown again. */
  private async visibleEditor(): Promise<vscode.TextEditor> {
    if (!vscode.window.visibleTextEditors.includes(this.editor)) {
      const { viewColumn, selection } = this.editor;
      const options = { viewColumn, selection, preserveFocus: true };
      this.editor = await vscode.window.showTextDocument(this.document, options);
    }
    return this.editor;
  }
}

function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
