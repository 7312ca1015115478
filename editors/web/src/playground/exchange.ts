// Files in and out: opening, links, downloads and packs.

import { messageOf } from "../../../board/errors";
import type { Place } from "../../../board/protocol";
import { toBase64 } from "../bytes";
import { Core, packedCore } from "../core/client";
import type { Content } from "../core/protocol";
import { copy, notify } from "../notice";
import { core } from "./core";
import { askForPack } from "./dialogs";
import { add, CONFIG, files, names, show } from "./files";
import { fileIn, linkTo } from "./link";

/** A browser keeps about 5 MB for a page. */
const MAX_FILE_BYTES = 4_000_000;
const MAX_FILES = 200;
/** Chat programs and mail may cut a longer link. */
const SAFE_LINK = 8000;
const MAX_LINK = 1_000_000;

/** Each file is added beside the open ones, or gets a message. */
export async function open(chosen: File[]): Promise<void> {
  if (files.size + chosen.length > MAX_FILES)
    throw new Error(`The playground holds up to ${MAX_FILES} files.`);
  const [problems, notes, opened] = [[], [], []] as [string[], string[], string[]];
  const refuse = (name: string, why: string) => problems.push(`${name} was not opened: ${why}.`);
  const incoming = new Map<string, Content>();
  for (const file of chosen) {
    const isTooLarge = file.size > MAX_FILE_BYTES;
    const text = isTooLarge ? undefined : await toBase64(file).catch(() => undefined);
    if (text !== undefined) incoming.set(file.name, { text, isBase64: true });
    else
      refuse(
        file.name,
        isTooLarge ? `the limit here is ${MAX_FILE_BYTES / 1e6} MB` : "it is no file that can be read",
      );
  }
  // A worker of their own keeps them apart from the open files of the same names.
  const reader = new Core(new Map([...files, ...incoming]));
  const lowered = new Set([...incoming.keys()].map((name) => name.toLowerCase()));
  for (const uri of incoming.keys()) {
    if (/\.ld$/i.test(uri)) {
      if (!lowered.has(uri.toLowerCase().slice(0, -1))) refuse(uri, "choose it together with its .l file");
      continue;
    }
    try {
      const { note, ...file } = await reader.ask("open", { uri });
      const name = add(file);
      opened.push(name);
      if (note) notes.push(note);
      if (name !== file.name) notes.push(`Another ${file.name} is open, so this one is ${name}.`);
    } catch (error) {
      refuse(uri, messageOf(error));
    }
  }
  reader.end();
  const first = opened.find((name) => name !== CONFIG) ?? opened[0];
  if (first !== undefined) show(first);
  if (problems.length + notes.length > 0) notify([...problems, ...notes], { isProblem: problems.length > 0 });
}

/** Opens the level in the page's address, if there is one. A reload then shows the work, and not the link again. */
export async function openLink(): Promise<void> {
  const { hash, href } = location;
  if (hash === "") return;
  history.replaceState(null, "", href.replace(/#.*/, ""));
  await open([await fileIn(hash, MAX_FILE_BYTES)]);
}

export async function share(place: Place): Promise<void> {
  const link = await linkTo(await core.ask("share", place));
  if (link.length > MAX_LINK) throw new Error("This level is too large for a link. Download it instead.");
  const said = ["Copied a link that holds the level. No server sees it."];
  if (location.protocol === "file:") said.push("It points at this page on your disk, so it opens only here.");
  if (link.length > SAFE_LINK) said.push("It is long, and some programs will cut it.");
  await copy(link, said.join(" "));
}

export async function exportPack(): Promise<void> {
  const pack = await askForPack(names().filter((name) => name !== CONFIG));
  if (!pack) return;
  const page = PLAYER_PAGE.join(packedCore());
  const { html, losses } = await core.ask("export", { ...pack, page }).catch((error: unknown) => {
    throw new Error(`Nothing was exported: ${messageOf(error)}.`);
  });
  download(`${pack.title}.html`, html);
  notify([`Exported ${pack.title}.html.`, ...losses.map((loss) => `${loss}.`)], {
    isProblem: losses.length > 0,
  });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
