// Some edits of a level also change babalint.toml: a mark moves with its tile, or a solution is stored.
// This file makes such a change follow its level through undo, redo, revert and save.

import { createHash } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";
import { messageOf } from "../../board/errors";
import { exists, openDocument } from "./files";
import type { ConfigEdit, Patch } from "../../board/protocol";
import { toEdit } from "./ranges";

/** One text that a level has had, and the patches of the config that belong with that text. */
interface Revision {
  hash: string;
  patches: Patch[];
}

/** Mirrors a level's undo stack, which an extension cannot read. */
class LevelHistory {
  /** The patches that the config has in the editor. */
  inEditor: Patch[] = [];
  /** The patches that the config has on disk. */
  onDisk: Patch[] = [];
  /** The patches that belong with the level as it was last saved. */
  saved: Patch[] = [];
  /** Stands for every text that is older than this history. */
  private readonly origin: Revision = { hash: "", patches: [] };
  private revisions: Revision[];
  private current: Revision;
  private wasDirty: boolean;

  constructor(
    level: vscode.TextDocument,
    readonly config: vscode.Uri,
  ) {
    this.current = { hash: hashOf(level), patches: [] };
    this.revisions = [this.origin, this.current];
    this.wasDirty = level.isDirty;
  }

  get wanted(): Patch[] {
    return this.current.patches;
  }

  add(patch: Patch): void {
    this.current.patches = [...this.wanted, patch];
    this.inEditor = [...this.inEditor, patch];
  }

  discardUnsaved(): void {
    this.current.patches = this.saved;
  }

  follow({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    const isRevert = this.wasDirty && !document.isDirty;
    this.wasDirty = document.isDirty;
    if (contentChanges.length === 0) return;
    const [hash, index] = [hashOf(document), this.revisions.indexOf(this.current)];
    const isSameText = (revision: Revision) => revision.hash === hash;
    if (reason === vscode.TextDocumentChangeReason.Undo) {
      this.current = this.revisions.slice(0, index).reverse().find(isSameText) ?? this.origin;
    } else if (reason === vscode.TextDocumentChangeReason.Redo) {
      this.current = this.revisions.slice(index + 1).find(isSameText) ?? this.current;
    } else {
      this.current = { hash, patches: isRevert ? this.saved : this.wanted };
      this.revisions.splice(index + 1, Infinity, this.current);
    }
  }
}

export class ConfigChanges implements vscode.Disposable {
  private readonly histories = new Map<vscode.TextDocument, LevelHistory>();
  private readonly listeners: vscode.Disposable;
  private queue = Promise.resolve();
  private isSaving = false;

  constructor() {
    const { workspace } = vscode;
    this.listeners = vscode.Disposable.from(
      workspace.onDidChangeTextDocument((change) => {
        const history = this.histories.get(change.document);
        history?.follow(change);
        if (history) this.updateSoon(history);
      }),
      workspace.onDidSaveTextDocument((document) => {
        const history = this.histories.get(document);
        if (history) this.saveSoon(history);
        if (this.isSaving) return;
        for (const other of this.historiesOf(document.uri)) other.onDisk = other.inEditor;
      }),
      workspace.onDidCloseTextDocument((document) => {
        const history = this.histories.get(document);
        this.histories.delete(document);
        history?.discardUnsaved();
        if (history) this.updateSoon(history);
      }),
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Resolves once every config has caught up with its levels. */
  settled(): Promise<void> {
    return this.queue;
  }

  /** Whether a config holds a change that waits for this level to be saved. */
  waitsFor(level: vscode.TextDocument): boolean {
    const history = this.histories.get(level);
    return history !== undefined && !isSame(history.wanted, history.saved);
  }

  /**
   * Edits a config. With `editLevel`, the level is edited first, and the two edits are one step.
   * The config is saved at once only if the level, as it then is, is the one on disk.
   */
  async apply(
    { uri, edits, patch }: ConfigEdit,
    level?: vscode.TextDocument,
    editLevel?: () => Promise<void>,
  ): Promise<void> {
    const config = vscode.Uri.parse(uri);
    if (!(await isPresent(config))) {
      await editLevel?.();
      return vscode.workspace.fs.writeFile(config, Buffer.from(patch.after));
    }
    const document = await vscode.workspace.openTextDocument(config);
    const history = level && this.historyOf(level, config);
    await editLevel?.();
    const edit = new vscode.WorkspaceEdit();
    edit.set(config, edits.map(toEdit));
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`${nameOf(config)} cannot be edited.`);
    history?.add(patch);
    if (!history) this.enqueue(() => this.savePatches(document, [], [patch]));
    else if (!editLevel && !level.isDirty) this.saveSoon(history);
    await this.queue;
  }

  /** Saves a config or a word list, but for the changes that wait for their levels to be saved. */
  saveSettings(uri: vscode.Uri): Promise<void> {
    this.enqueue(async () => {
      const document = await vscode.workspace.openTextDocument(uri);
      const withhold = (text: string, { inEditor, onDisk }: LevelHistory) => repatch(text, inEditor, onDisk);
      if (document.isDirty)
        await this.saveText(document, this.historiesOf(uri).reduce(withhold, textOf(document)));
    });
    return this.queue;
  }

  private historyOf(level: vscode.TextDocument, config: vscode.Uri): LevelHistory {
    const known = this.histories.get(level);
    const history =
      known && this.historiesOf(config).includes(known) ? known : new LevelHistory(level, config);
    this.histories.set(level, history);
    return history;
  }

  private historiesOf(config: vscode.Uri): LevelHistory[] {
    return [...this.histories.values()].filter((history) => history.config.toString() === config.toString());
  }

  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue
      .then(work)
      .catch((error: unknown) => void vscode.window.showWarningMessage(messageOf(error)));
  }

  private saveSoon(history: LevelHistory): void {
    history.saved = history.wanted;
    this.updateSoon(history, true);
  }

  /** Gives the config the patches that belong with the level's text, and with the level's file. */
  private updateSoon(history: LevelHistory, isLevelSaved = false): void {
    this.enqueue(async () => {
      const { config, wanted, inEditor, saved, onDisk } = history;
      const mustSave = (isLevelSaved || isSame(wanted, saved)) && !isSame(onDisk, saved);
      if ((isSame(wanted, inEditor) && !mustSave) || !(await isPresent(config))) return;
      const document = await vscode.workspace.openTextDocument(config);
      await setText(document, repatch(textOf(document), inEditor, wanted));
      history.inEditor = wanted;
      await this.savePatches(document, onDisk, mustSave ? saved : onDisk);
      if (mustSave) history.onDisk = saved;
    });
  }

  /** Changes the file by these patches alone. Other edits in the document stay unsaved. */
  private async savePatches(config: vscode.TextDocument, from: Patch[], to: Patch[]): Promise<void> {
    const bytes = (await exists(config.uri)) && (await vscode.workspace.fs.readFile(config.uri));
    const onDisk = bytes ? withLineFeeds(new TextDecoder().decode(bytes)) : textOf(config);
    const text = repatch(onDisk, from, to);
    // VS Code calls a document dirty even after it is edited back to its saved text.
    if (text !== onDisk || (config.isDirty && text === textOf(config))) await this.saveText(config, text);
    else if (config.isDirty && !isSame(from, to)) throw new Error(`Save ${nameOf(config.uri)} too.`);
  }

  /** Puts `text` on disk through the editor, so that VS Code sees no conflict, and keeps the editor's text. */
  private async saveText(document: vscode.TextDocument, text: string): Promise<void> {
    const inEditor = textOf(document);
    await setText(document, text);
    this.isSaving = true;
    try {
      if (!(await document.save()) && document.isDirty)
        throw new Error(`${nameOf(document.uri)} could not be saved.`);
    } finally {
      this.isSaving = false;
      if (inEditor !== text) await setText(document, inEditor);
    }
  }
}

/** Takes back the patches that only `from` has, and makes those that only `to` has. One that no longer fits is skipped. */
function repatch(text: string, from: Patch[], to: Patch[]): string {
  for (const { before, after } of from.filter((patch) => !to.includes(patch)).reverse()) {
    text = text.replace(after, () => before);
  }
  for (const { before, after } of to.filter((patch) => !from.includes(patch))) {
    if (!text.includes(after)) text = before === "" ? text + after : text.replace(before, () => after);
  }
  return text;
}

function isSame(a: Patch[], b: Patch[]): boolean {
  return a.length === b.length && a.every((patch, index) => patch === b[index]);
}

/** VS Code may still hold the document of a deleted file. That counts only if it has unsaved edits. */
async function isPresent(uri: vscode.Uri): Promise<boolean> {
  return (openDocument(uri)?.isDirty ?? false) || exists(uri);
}

async function setText(document: vscode.TextDocument, text: string): Promise<void> {
  if (textOf(document) === text) return;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`${nameOf(document.uri)} cannot be edited.`);
}

function textOf(document: vscode.TextDocument): string {
  return withLineFeeds(document.getText());
}

function withLineFeeds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

function hashOf(document: vscode.TextDocument): string {
  return createHash("sha256").update(document.getText()).digest("base64");
}

function nameOf(uri: vscode.Uri): string {
  return path.posix.basename(uri.path);
}
