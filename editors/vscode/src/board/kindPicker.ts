import * as vscode from "vscode";
import type { Cell, Offer } from "../protocol";

/** Asks what to put on a tile. */
export async function pickKind(offers: Offer[], { x, y }: Cell): Promise<string | undefined> {
  const section = (label: string, formsRule: boolean): (vscode.QuickPickItem & { offer?: Offer })[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...offers
      .filter((offer) => offer.formsRule === formsRule)
      .map((offer) => ({ label: plain(offer.kind), description: plain(offer.detail), offer })),
  ];
  const choice = await vscode.window.showQuickPick(
    [...section("forms a rule", true), ...section("words and objects", false)],
    { title: `Add at (${x}, ${y})`, placeHolder: "A word or an object" },
  );
  return choice?.offer?.kind;
}

/** A picker would draw `$(name)` as an icon. */
function plain(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
