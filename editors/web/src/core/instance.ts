// One running copy of the core. This is the other side of ../../wasm/src/bridge.rs.

import { messageOf } from "../../../board/errors";
import type { Message, Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  ask(): void;
}

export async function instantiate(module: WebAssembly.Module): Promise<(message: Message) => Reply> {
  let said = "";
  // An address arrives as a signed number.
  const bytesAt = (start: number, length: number) => new Uint8Array(core.memory.buffer, start >>> 0, length);
  const hear = (start: number, length: number) => (said = new TextDecoder().decode(bytesAt(start, length)));
  const host = { answered: hear, panicked: hear, now: () => performance.now() };
  const core = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
  return (message) => {
    said = "";
    try {
      const request = new TextEncoder().encode(JSON.stringify(message));
      bytesAt(core.reserve(request.length), request.length).set(request);
      core.ask();
      return JSON.parse(said) as Reply;
    } catch (trap) {
      return { crash: said || messageOf(trap) };
    }
  };
}
