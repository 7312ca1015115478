// "Export a Playable Pack": asks what and where, and runs `babalint export --to html`.

import { execFile } from "node:child_process";
import * as path from "node:path";
import * as vscode from "vscode";
import { uriOf } from "./board/layout";
import { CONFIG_NAME } from "./files";
import type { Server } from "./server";

/** The Explorer passes its selection, and the palette nothing. */
export async function exportPack(server: Server, chosen?: vscode.Uri[]): Promise<void> {
  const sources = chosen?.length ? chosen : await pickSources();
  if (!sources?.[0] || !(await saveChanged(sources))) return;
  const hints = await vscode.window.showQuickPick(
    [
      { label: "Without hints", description: "The file holds no solution", flags: [] },
      { label: "With hints", description: "The file holds your solutions", flags: ["--hints"] },
    ],
    { placeHolder: "May players ask for hints?" },
  );
  if (!hints) return;
  const home = vscode.workspace.getWorkspaceFolder(sources[0])?.uri ?? vscode.Uri.joinPath(sources[0], "..");
  const out = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(home, `${path.parse(sources[0].fsPath).name}.html`),
    filters: { "Web page": ["html"] },
  });
  if (!out) return;

  // The dialog has asked whether to replace the file.
  const flags = ["--to", "html", "--force", "--color", "never", "--out", out.fsPath, ...hints.flags];
  const paths = sources.map(({ fsPath }) => path.relative(home.fsPath, fsPath) || ".");
  const { isWritten, said } = await run(server.binary(), ["export", ...flags, "--", ...paths], home.fsPath);
  server.output.appendLine(said);
  // What the binary said may quote a level, and a notification would make links of that.
  const name = path.basename(out.fsPath).replaceAll("](", "] (");
  const show = "Show Output";
  const choice = await (!isWritten
    ? vscode.window.showErrorMessage("Nothing was exported. The output says why.", show)
    : said.includes("warning:")
      ? vscode.window.showWarningMessage(`Exported ${name}, with warnings.`, show)
      : vscode.window.showInformationMessage(`Exported ${name}. Open it in a browser to play.`));
  if (choice === show) server.output.show();
}

async function pickSources(): Promise<vscode.Uri[] | undefined> {
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  const file = activeTab && uriOf(activeTab);
  const item = (label: string, uri: vscode.Uri) => ({
    label,
    description: vscode.workspace.asRelativePath(uri),
    uri,
  });
  const items = [
    ...(file?.scheme === "file"
      ? [item("This folder", vscode.Uri.joinPath(file, "..")), item("This file", file)]
      : []),
    ...(vscode.workspace.workspaceFolders ?? []).map(({ name, uri }) => item(`All of ${name}`, uri)),
  ];
  if (items.length === 0)
    return void vscode.window.showInformationMessage("Save a level, or open a folder, first.");
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "Which levels go into the pack?" });
  return picked && [picked.uri];
}

/** The binary reads the disk. Returns whether to go on. */
async function saveChanged(sources: vscode.Uri[]): Promise<boolean> {
  const matters = ({ path: file }: vscode.Uri) =>
    file.endsWith(`/${CONFIG_NAME}`) || sources.some((source) => `${file}/`.startsWith(`${source.path}/`));
  const changed = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && matters(uri));
  if (changed.length === 0) return true;
  const question = "The pack is made from the saved files, and some have unsaved changes.";
  if (!(await vscode.window.showWarningMessage(question, { modal: true }, "Save and Export"))) return false;
  for (const document of changed) if (document.isDirty && !(await document.save())) return false;
  return true;
}

function run(program: string, words: string[], cwd: string): Promise<{ isWritten: boolean; said: string }> {
  return new Promise((resolve) =>
    execFile(program, words, { cwd, maxBuffer: Infinity }, (error, stdout, stderr) =>
      resolve({ isWritten: !error, said: stdout + stderr || (error?.message ?? "") }),
    ),
  );
}
