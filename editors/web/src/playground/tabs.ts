// The row of open files, and making, renaming and closing them.

import { byId, create, setList } from "../../../board/dom";
import type { Place } from "../../../board/protocol";
import { notify, report } from "../notice";
import { core } from "./core";
import { askName } from "./dialogs";
import { add, current, files, names, show, textOf, write } from "./files";

export function drawTabs(): void {
  const tabs = names().map((name) => ({ name, isCurrent: name === current(), isOnly: files.size === 1 }));
  setList(byId("tabs"), tabs, ({ name, isCurrent, isOnly }) => {
    const [tab, label] = [
      create("span", isCurrent ? "tab current" : "tab"),
      create("button", "quiet name", name),
    ];
    Object.assign(label, { ariaCurrent: `${isCurrent}`, title: isCurrent ? "Rename" : "" });
    label.onclick = () => (isCurrent ? rename(name).catch(report) : show(name));
    tab.append(label);
    if (isCurrent && !isOnly) {
      const cross = Object.assign(create("button", "quiet", "×"), {
        ariaLabel: `Close ${name}`,
        title: "Close",
      });
      tab.appendChild(cross).onclick = () => close(name);
    }
    if (isCurrent) queueMicrotask(() => tab.scrollIntoView({ inline: "nearest", block: "nearest" }));
    return tab;
  });
}

export async function newFile(): Promise<void> {
  let number = 1;
  while (files.has(`level-${number}.json`)) number++;
  const uri = await askName(`level-${number}.json`);
  if (uri === undefined) return;
  write(uri, "");
  const board = await core.ask("babalint/board", { uri });
  if ("starter" in board && board.starter) write(uri, board.starter.text);
  show(uri);
}

export async function duplicate(place: Place): Promise<void> {
  const { name, text } = await core.ask("share", place);
  show(add({ name: name === place.uri ? name.replace(/(\.[^.]*)?$/, "-copy$1") : name, text }));
}

export function openExamples(count = EXAMPLES.length): void {
  const [first] = EXAMPLES.slice(0, count).map(add);
  if (first !== undefined) show(first);
}

async function rename(old: string): Promise<void> {
  const name = await askName(old, old);
  if (name === undefined || name === old) return;
  show(add({ name, text: textOf(old) }));
  write(old, undefined);
}

function close(name: string): void {
  const file = { name, text: textOf(name) };
  write(name, undefined);
  notify(`Closed ${name}. This browser no longer keeps it.`, {
    action: { label: "Undo", run: () => show(add(file)) },
  });
}
