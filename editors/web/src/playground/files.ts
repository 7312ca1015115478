// The open files. Each is kept in the browser under a key of its own, so two tabs lose none of each other's.

import type { Content, NamedText } from "../core/protocol";
import { keysUnder, recall, remember } from "../storage";

export const CONFIG = "babalint.toml";
const FILE_KEY = "babalint:file:";
const CURRENT_KEY = "babalint:current";
const UNKEPT = "This browser cannot keep your work, so a reload would lose it. Download your files.";

const contents = new Map<string, Content>();
export const files: ReadonlyMap<string, Content> = contents;
const listeners: (() => void)[] = [];
let lastVersion = 0;
let currentName = "";

export function current(): string {
  return currentName;
}

export function textOf(name: string): string {
  return files.get(name)?.text ?? "";
}

/** In the order of a pack. */
export function names(): string[] {
  return [...files.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** For a change of any text, of the list of files, or of which is on show. */
export function onChange(listener: () => void): void {
  listeners.push(listener);
}

/** Without a text, removes the file. */
export function write(name: string, text: string | undefined): void {
  take(name, text);
  remember(FILE_KEY + name, files.get(name)?.text, UNKEPT);
  changed();
}

export function show(name: string): void {
  currentName = name;
  remember(CURRENT_KEY, name, UNKEPT);
  changed();
}

/** Never replaces a file: one that differs from its namesake gets a number. Returns the name that it got. */
export function add({ name, text }: NamedText): string {
  name = name.replaceAll(/[/\\\p{C}]/gu, "-").slice(-100);
  const isFree = (candidate: string) => !files.has(candidate) || textOf(candidate) === withLineFeeds(text);
  const numbered = (number: number) => name.replace(/(\.[^.]*)?$/, `-${number}$1`);
  let free = name;
  for (let number = 2; !isFree(free); number++) free = numbered(number);
  write(free, text);
  return free;
}

/** Takes up the work of the last visit, and follows what other tabs do with it. */
export function restore(): void {
  for (const key of keysUnder(FILE_KEY)) take(key.slice(FILE_KEY.length), recall(key));
  currentName = recall(CURRENT_KEY) ?? "";
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(FILE_KEY)) return;
    take(key.slice(FILE_KEY.length), newValue ?? undefined);
    changed();
  });
  changed();
}

/** The editor knows one line ending, and the core must count as it does. */
function withLineFeeds(text: string): string {
  return text.replaceAll(/\r\n?/g, "\n");
}

function take(name: string, text: string | undefined): void {
  if (text === undefined) contents.delete(name);
  else contents.set(name, { text: withLineFeeds(text), version: ++lastVersion });
}

function changed(): void {
  if (!files.has(currentName)) currentName = names()[0] ?? "";
  for (const listener of listeners) listener();
}
