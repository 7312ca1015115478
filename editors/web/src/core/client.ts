// The page's line to a worker that runs the core.

import { messageOf } from "../../../board/errors";
import { fromBase64, gunzip } from "../bytes";
import { report } from "../notice";
import type { Content, Message, Method, Params, Reply, Result } from "./protocol";

/** The request's worker was ended on purpose. */
export class Stopped extends Error {}

/** The core as the page holds it: compressed, in base64. */
export function packedCore(): string {
  return document.getElementById("core")?.textContent ?? "";
}

async function compile(): Promise<WebAssembly.Module> {
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(gunzip(fromBase64(packedCore())), { headers }));
}

// A page on the disk may start no worker from a file.
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
const compiled = compile().catch((error: unknown) => {
  throw new Error(
    `babalint cannot start: this browser is too old, or the file is damaged. (${messageOf(error)})`,
  );
});
compiled.catch(report);

export class Core {
  private worker: Worker | undefined;
  /** The files as the worker knows them. */
  private sent = new Map<string, Content>();
  private queue: Promise<unknown> = Promise.resolve();
  private abandon: (() => void) | undefined;
  private isEnded = false;

  /** A file that changes must get a new `Content`. */
  constructor(private readonly files: ReadonlyMap<string, Content>) {}

  /** Requests are answered in order. A refusal is an error for the author. After a panic, a new worker starts. */
  ask<Name extends Method>(method: Name, params: Params<Name>): Promise<Result<Name>> {
    const answer = this.queue.then(() => this.send(method, params));
    this.queue = answer.catch(() => undefined);
    return answer as Promise<Result<Name>>;
  }

  /** Stops whatever the core is doing, for good. */
  end(): void {
    this.isEnded = true;
    this.worker?.terminate();
    this.abandon?.();
  }

  private async send(method: Method, params: unknown): Promise<unknown> {
    const module = await compiled;
    if (this.isEnded) throw new Stopped("Stopped.");
    const worker = (this.worker ??= this.start(module));
    const reply = await new Promise<Reply>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      worker.onerror = ({ message }) => resolve({ crash: message || "its worker did not start" });
      this.abandon = () => reject(new Stopped("Stopped."));
      worker.postMessage({ changed: this.changes(), method, params } satisfies Message);
    });
    if ("result" in reply) return reply.result;
    if ("refusal" in reply) throw new Error(reply.refusal);
    worker.terminate();
    this.worker = undefined;
    const crash = new Error(
      `babalint met a bug of its own, and has restarted. Nothing is lost. (${reply.crash})`,
    );
    // Many callers can do without an answer, and would say nothing.
    report(crash);
    throw crash;
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(script);
    worker.postMessage(module);
    this.sent.clear();
    return worker;
  }

  private changes(): Message["changed"] {
    const names = [...new Set([...this.sent.keys(), ...this.files.keys()])];
    const changed = names.filter((name) => this.sent.get(name) !== this.files.get(name));
    this.sent = new Map(this.files);
    return Object.fromEntries(changed.map((name) => [name, this.files.get(name) ?? null]));
  }
}
