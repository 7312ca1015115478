// Where a board and its text open, so that the columns stay as the author has them.

import * as vscode from "vscode";

export const TEXT_BOARD = "babalint.board";
export const GAME_BOARD = "babalint.gameBoard";

/** Boards share one column. Only the first makes a new one. */
export async function openBoard(uri: vscode.Uri): Promise<void> {
  const { all } = vscode.window.tabGroups;
  const home = all.find(({ tabs }) => tabs.some((tab) => isBoard(tab) && shows(tab, uri))) ?? boardsGroup();
  const covered = home?.tabs.find((tab) => tab.isActive && isText(tab) && shows(tab, uri));
  const other = home && neighbourOf(home);
  if (covered && other) await moveText(covered, uri, other.viewColumn);
  const viewColumn = home?.viewColumn ?? vscode.ViewColumn.Beside;
  await vscode.commands.executeCommand("vscode.openWith", uri, TEXT_BOARD, { viewColumn, preview: false });
  // The board now holds the document, so closing the text loses nothing and asks nothing.
  const left = vscode.window.tabGroups.activeTabGroup.tabs.find((tab) => isText(tab) && shows(tab, uri));
  if (covered && other && left) await vscode.window.tabGroups.close(left, true);
}

export function boardsGroup(): vscode.TabGroup | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  return all.find(({ tabs }) => tabs.some(isBoard)) ?? neighbourOf(activeTabGroup);
}

/** The text of the active board. */
export async function openText(): Promise<void> {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const uri = activeTabGroup.activeTab && uriOf(activeTabGroup.activeTab);
  if (!uri) return;
  const others = all.filter((group) => group !== activeTabGroup);
  const home = others.find(({ tabs }) => tabs.some((tab) => isText(tab) && shows(tab, uri)));
  const viewColumn = (home ?? neighbourOf(activeTabGroup))?.viewColumn ?? vscode.ViewColumn.Beside;
  await vscode.window.showTextDocument(uri, { viewColumn });
}

/** Where a board of a text is open. */
export interface BoardTab {
  uri: vscode.Uri;
  viewColumn: vscode.ViewColumn;
  isInFront: boolean;
  sharesColumnWithText: boolean;
}

export function boardTabs(): BoardTab[] {
  return allTabs().flatMap(({ input, group, isActive }) => {
    if (!(input instanceof vscode.TabInputCustom) || input.viewType !== TEXT_BOARD) return [];
    const { uri } = input;
    const sharesColumnWithText = group.tabs.some((tab) => isText(tab) && shows(tab, uri));
    return [{ uri, viewColumn: group.viewColumn, isInFront: isActive, sharesColumnWithText }];
  });
}

/** VS Code reopens a renamed file's board as text. This puts the board back. */
export async function restoreBoard(board: BoardTab, uri: vscode.Uri): Promise<void> {
  const { viewColumn, isInFront, sharesColumnWithText } = board;
  const inColumn = () => allTabs().filter((tab) => tab.group.viewColumn === viewColumn && shows(tab, uri));
  await tabsBecome(() => inColumn().length > 0);
  if (inColumn().some(isBoard)) return;
  const options = { viewColumn, preview: false, preserveFocus: true, background: !isInFront };
  await vscode.commands.executeCommand("vscode.openWith", uri, TEXT_BOARD, options);
  if (!sharesColumnWithText) await vscode.window.tabGroups.close(inColumn().filter(isText), true);
}

function tabsBecome(isReady: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (!isReady()) return;
      listener.dispose();
      resolve();
    };
    const listener = vscode.window.tabGroups.onDidChangeTabs(check);
    check();
  });
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

export function uriOf({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom
    ? input.uri
    : undefined;
}

async function moveText(
  { isPreview }: vscode.Tab,
  uri: vscode.Uri,
  viewColumn: vscode.ViewColumn,
): Promise<void> {
  const { selection } = vscode.window.activeTextEditor ?? {};
  await vscode.window.showTextDocument(uri, {
    viewColumn,
    selection,
    preview: isPreview,
    preserveFocus: true,
  });
}

function neighbourOf(group: vscode.TabGroup): vscode.TabGroup | undefined {
  const column = (step: number) =>
    vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn - group.viewColumn === step);
  return column(1) ?? column(-1);
}

function isBoard({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputCustom && [TEXT_BOARD, GAME_BOARD].includes(input.viewType);
}

function isText({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputText;
}

function shows(tab: vscode.Tab, uri: vscode.Uri): boolean {
  return uriOf(tab)?.toString() === uri.toString();
}
