import * as path from "node:path";
import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import type { Edited, Gesture, Place, Range, TextEdit } from "../protocol";
import type { Server } from "../server";

const TEXT_CHANGED = "The text has changed, so that edit was not made.";

/** A config, and its texts before and after each move of a mark. Any other is the author's to save. */
interface MovedMarks {
  config: vscode.TextDocument;
  texts: Set<string>;
}

/** Makes each gesture one undoable edit, of the level and of its config. */
export class Edits implements vscode.Disposable {
  /** On the disk, a level and its marks must change together. */
  private readonly configOf = new WeakMap<vscode.TextDocument, MovedMarks>();
  private readonly listener = vscode.workspace.onDidSaveTextDocument(async (level) => {
    const { config, texts } = this.configOf.get(level) ?? {};
    if (config?.isDirty && texts?.has(config.getText())) await config.save();
  });

  constructor(private readonly server: Server) {}

  dispose(): void {
    this.listener.dispose();
  }

  /** Throws the reason if the edit is not made. */
  async make(place: Place, level: vscode.TextDocument | undefined, gesture: Gesture): Promise<Edited> {
    const version = level?.version ?? null;
    const edited = await this.server
      .request("babalint/edit", { ...place, version, gesture })
      .catch((error: unknown) => {
        const isStale = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
        throw isStale ? new Error(TEXT_CHANGED) : error;
      });
    if ((level?.version ?? null) !== version) throw new Error(TEXT_CHANGED);
    const config = edited.config && (await openOrCreate(vscode.Uri.parse(edited.config.uri)));
    const before = config?.getText() ?? "";
    const texts = (level && this.configOf.get(level)?.texts) ?? new Set<string>();
    const hadOtherChanges = config?.isDirty && !texts.has(before);
    const edit = new vscode.WorkspaceEdit();
    if (level) edit.set(level.uri, edited.edits.map(toEdit));
    if (config && edited.config) edit.set(config.uri, edited.config.edits.map(toEdit));
    // `applyEdit` checks the version again in the window, which may be a keystroke ahead of us.
    if (
      (level?.version ?? null) !== version ||
      (edit.size > 0 && !(await vscode.workspace.applyEdit(edit)))
    ) {
      throw new Error(TEXT_CHANGED);
    }
    if (!config) return edited;
    if (level && edited.edits.length > 0 && !hadOtherChanges) {
      this.configOf.set(level, { config, texts: texts.add(before).add(config.getText()) });
    } else if (hadOtherChanges || !(await config.save())) {
      return { ...edited, note: `That is in ${path.basename(config.fileName)}, which is not saved yet.` };
    }
    return edited;
  }
}

async function openOrCreate(uri: vscode.Uri): Promise<vscode.TextDocument> {
  const { fs } = vscode.workspace;
  await fs.stat(uri).then(undefined, (error: unknown) => {
    if (error instanceof vscode.FileSystemError && error.code === "FileNotFound")
      return fs.writeFile(uri, new Uint8Array());
    throw error;
  });
  return vscode.workspace.openTextDocument(uri);
}

function toEdit({ range, newText }: TextEdit): vscode.TextEdit {
  return new vscode.TextEdit(toRange(range), newText);
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
