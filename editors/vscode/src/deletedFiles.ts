import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { exists } from "./files";
import { throttle } from "../../board/throttle";

/**
 * VS Code keeps a document open for minutes after its file is deleted or renamed, and the server trusts an
 * open document over the disk. So the server is told that such a document is closed, unless it has unsaved edits.
 */
export class DeletedFiles implements vscode.Disposable {
  private readonly hidden = new WeakSet<vscode.TextDocument>();
  private readonly listeners: vscode.Disposable;
  readonly reviewSoon = throttle(50, () => this.review());

  /** Keeps the hidden documents from the server, after a restart too. */
  readonly middleware: Middleware = {
    didOpen: async (document, next) => (this.hidden.has(document) ? undefined : next(document)),
    didClose: async (document, next) => (this.hidden.delete(document) ? undefined : next(document)),
    didChange: async (change, next) => {
      if (!this.hidden.has(change.document)) return next(change);
      this.setHidden(change.document, false);
    },
  };

  constructor(private readonly tellServer: (document: vscode.TextDocument, isOpen: boolean) => void) {
    const watcher = vscode.workspace.createFileSystemWatcher("**/*", false, true, false);
    this.listeners = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(this.reviewSoon),
      watcher.onDidDelete(this.reviewSoon),
      vscode.workspace.onDidRenameFiles(this.reviewSoon),
      vscode.workspace.onDidDeleteFiles(this.reviewSoon),
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }

  async review(): Promise<void> {
    const files = vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === "file");
    const review = async (document: vscode.TextDocument) => {
      const isGone = !(await exists(document.uri));
      if (!document.isClosed) this.setHidden(document, isGone && !document.isDirty);
    };
    await Promise.all(files.map(review));
  }

  private setHidden(document: vscode.TextDocument, isHidden: boolean): void {
    if (isHidden === this.hidden.has(document)) return;
    if (isHidden) this.hidden.add(document);
    else this.hidden.delete(document);
    this.tellServer(document, !isHidden);
  }
}
