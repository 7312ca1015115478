// `newBaba`, `place` and `rules`, over a real server's standard input and output.

import { spawn } from "node:child_process";
import { once } from "node:events";
import type { TestContext } from "node:test";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { serverBinary } from "../scripts/artifacts";
import type { RulesEntry } from "../../board/protocol";
import { type Level, levelText } from "./levels";

const BINARY = serverBinary();
const uri = "untitled:scenario";

export class Baba {
  private version = 1;

  constructor(
    private readonly server: MessageConnection,
    private readonly level: Level,
  ) {}

  /** Adds an object and returns its id. */
  async place(kind: string, x: number, y: number): Promise<number> {
    const id = this.level.objects.push({ kind, x, y }) - 1;
    await this.server.sendNotification("textDocument/didChange", {
      textDocument: { uri, version: ++this.version },
      contentChanges: [{ text: levelText(this.level) }],
    });
    return id;
  }

  async rules(): Promise<string[]> {
    const levels = await this.server.sendRequest<RulesEntry[]>("workspace/executeCommand", {
      command: "babalint.rules",
      arguments: [uri],
    });
    return levels.flatMap(({ rules }) => rules);
  }
}

/** Opens the level in a server of its own, which ends with the test. */
export async function newBaba(test: TestContext, level: Level): Promise<Baba> {
  const child = spawn(BINARY, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const server = createMessageConnection(child.stdout, child.stdin);
  // Disposing rejects the open requests, so a crash fails the test instead of hanging it.
  server.onClose(() => server.dispose());
  server.listen();
  test.after(async () => {
    await server.sendRequest("shutdown");
    await server.sendNotification("exit");
    await exited;
  });
  await server.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  await server.sendNotification("initialized", {});
  await server.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "json", version: 1, text: levelText(level) },
  });
  return new Baba(server, structuredClone(level));
}
