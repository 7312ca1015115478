// The questions that the playground asks.

import { byId, create } from "../../../board/dom";
import type { LevelName } from "../../../board/protocol";
import { files } from "./files";

const MOST_LISTED = 300;

/** Resolves with the button that sent the dialog's form, or with nothing if it was closed. */
function ask(id: string): Promise<HTMLButtonElement | undefined> {
  const dialog = byId(id, HTMLDialogElement);
  let sender: HTMLButtonElement | undefined;
  dialog.onsubmit = ({ submitter }) =>
    (sender = submitter instanceof HTMLButtonElement ? submitter : undefined);
  dialog.onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement && target.type === "button") dialog.close();
  };
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(sender)));
}

/** A name that no other file has. `own` is that of a file which is being renamed. */
export async function askName(suggested: string, own?: string): Promise<string | undefined> {
  const field = byId("name", HTMLInputElement);
  const check = () => {
    const name = field.value.trim();
    const isTaken = files.has(name) && name !== own;
    const isFit = /^[^/\\.][^/\\]*$/.test(name) && !/\.ld?$/i.test(name);
    field.setCustomValidity(
      isTaken ? "A file of that name is open." : isFit ? "" : "Choose a name such as level.json.",
    );
  };
  Object.assign(field, { value: suggested, oninput: check });
  check();
  byId("naming-title").textContent = own === undefined ? "New file" : "Rename the file";
  byId("other-starts").hidden = own !== undefined;
  const answer = ask("naming");
  field.setSelectionRange(0, suggested.replace(/\.[^.]*$/, "").length);
  return (await answer) && field.value.trim();
}

export async function askForPack(
  names: string[],
): Promise<{ title: string; uris: string[]; hasHints: boolean } | undefined> {
  const boxes = names.map((value) =>
    Object.assign(document.createElement("input"), { type: "checkbox", checked: true, value }),
  );
  const labelled = (box: HTMLInputElement) => {
    const label = create("label", "");
    label.append(box, ` ${box.value}`);
    return label;
  };
  byId("pack-files").replaceChildren(...boxes.map(labelled));
  if (!(await ask("exporting"))) return undefined;
  return {
    title: byId("pack-title", HTMLInputElement).value,
    uris: boxes.filter(({ checked }) => checked).map(({ value }) => value),
    hasHints: byId("pack-hints", HTMLInputElement).checked,
  };
}

export async function pickLevel(levels: LevelName[]): Promise<number | undefined> {
  const filter = byId("level-filter", HTMLInputElement);
  const list = () => {
    const entries = levels.map(({ level, name }) => ({
      value: `${level}`,
      textContent: `${level} ${name ?? ""}`,
    }));
    const typed = filter.value.toLowerCase();
    const matching = entries.filter(({ textContent }) => textContent.toLowerCase().includes(typed));
    const buttons = matching
      .slice(0, MOST_LISTED)
      .map((entry) => Object.assign(create("button", "quiet"), entry));
    byId("level-list").replaceChildren(...buttons);
  };
  Object.assign(filter, { value: "", oninput: list });
  list();
  const chosen = await ask("picking");
  return chosen && Number(chosen.value);
}
