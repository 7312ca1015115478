import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import type { ConfigChanges } from "../configChanges";
import type { Edited, Gesture, Place } from "../../../board/protocol";
import { toEdit } from "../ranges";
import type { Server } from "../server";

const TEXT_CHANGED = "The text has changed, so that edit was not made.";

/** Makes each gesture one undoable edit, of the level and of its config. */
export class Edits {
  constructor(
    private readonly server: Server,
    private readonly configs: ConfigChanges,
  ) {}

  /** Throws the reason if the edit is not made. */
  async make(place: Place, level: vscode.TextDocument | undefined, gesture: Gesture): Promise<Edited> {
    const isStore = gesture.type === "store" || gesture.type === "accept";
    await this.configs.settled();
    if (isStore) await this.server.deletedFiles.review();
    const version = level?.version ?? null;
    const edited = await this.server
      .request("babalint/edit", { ...place, version, gesture })
      .catch((error: unknown) => {
        const isStale = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
        throw isStale ? new Error(TEXT_CHANGED) : error;
      });
    const isCurrent = () => (level?.version ?? null) === version;
    if (!isCurrent()) throw new Error(TEXT_CHANGED);

    const edit = new vscode.WorkspaceEdit();
    if (level) edit.set(level.uri, edited.edits.map(toEdit));
    const editLevel = async () => {
      // `applyEdit` checks the version again in the window, which may be a keystroke ahead of us.
      if (!isCurrent() || !(await vscode.workspace.applyEdit(edit))) throw new Error(TEXT_CHANGED);
    };
    const changesLevel = edited.edits.length > 0;
    if (edited.config) await this.configs.apply(edited.config, level, changesLevel ? editLevel : undefined);
    else if (changesLevel) await editLevel();
    const isUnsaved = isStore && (changesLevel || level?.isDirty);
    return isUnsaved ? { ...edited, note: `${edited.note ?? ""} Save the level to keep it.` } : edited;
  }
}
