// A level in a link. It stands in the fragment, which a browser sends to no server.

import { fromBase64, gunzip, gzip, toBase64 } from "../bytes";
import type { NamedText } from "../core/protocol";

const PREFIX = "#level=";

/** The fragment is the file's name, a line feed and its text: compressed, in base64url. */
export async function linkTo({ name, text }: NamedText): Promise<string> {
  const encoded = await toBase64(await gzip(`${name}\n${text}`));
  const fragment = PREFIX + encoded.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.replace(/#.*/, "") + fragment;
}

/** The file in a fragment. Unpacking stops well past `limit` bytes, so the caller must refuse a larger one. */
export async function fileIn(fragment: string, limit: number): Promise<File> {
  try {
    if (!fragment.startsWith(PREFIX)) throw new Error();
    const bytes = fromBase64(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const [reader, chunks] = [gunzip(bytes).getReader(), [] as Uint8Array<ArrayBuffer>[]];
    for (let size = 0; size <= 2 * limit;) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value.slice());
      size += value.length;
    }
    const whole = new Blob(chunks);
    const name = /^([^\n/]+)\n/.exec(await whole.slice(0, 1024).text())?.[1];
    if (name === undefined) throw new Error();
    return new File([whole.slice(new Blob([name]).size + 1)], name);
  } catch {
    throw new Error(
      "This link is damaged, or was cut short. Ask for it again. Your own files are as they were.",
    );
  }
}
