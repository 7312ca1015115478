import * as vscode from "vscode";

/**
 * Undo for the board of an untitled level. VS Code empties such a document when a custom editor
 * opens it, so its board is a plain panel, on which VS Code's undo does not act.
 */
export class UntitledHistory {
  private readonly steps: Record<"undo" | "redo", { from: string; to: string }[]> = { undo: [], redo: [] };

  constructor(private readonly document: vscode.TextDocument) {}

  async record<Result>(edit: () => Promise<Result>): Promise<Result> {
    const to = this.document.getText();
    const result = await edit();
    if (this.document.getText() !== to) {
      this.steps.undo.push({ from: this.document.getText(), to });
      this.steps.redo = [];
    }
    return result;
  }

  async travel(direction: "undo" | "redo"): Promise<void> {
    const { document, steps } = this;
    const step = steps[direction].at(-1);
    if (step?.from !== document.getText())
      throw new Error(`The board has nothing to ${direction}. Try in the text.`);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), step.to);
    if (!(await vscode.workspace.applyEdit(edit))) return;
    steps[direction].pop();
    steps[direction === "undo" ? "redo" : "undo"].push({ from: step.to, to: step.from });
  }
}
