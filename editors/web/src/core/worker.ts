// A worker that runs the core. Its first message is the compiled module, and the others are requests.

import { messageOf } from "../../../board/errors";
import { instantiate } from "./instance";
import type { Message, Reply } from "./protocol";

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const started = instantiate(module);
  onmessage = async ({ data }: MessageEvent<Message>) => {
    const failed = (error: unknown): Reply => ({ crash: messageOf(error) });
    postMessage(await started.then((ask) => ask(data), failed));
  };
};
