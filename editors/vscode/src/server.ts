import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { BINARY_NAME, findBinary } from "./binary";
import { messageOf } from "./errors";
import type { Requests } from "./protocol";

const JSON_FILES = ["file", "untitled"].map((scheme) => ({ scheme, language: "json" }));

/** Whether the server is sent this JSON. Only the server knows if it is a level. */
export function mayBeLevel(document: vscode.TextDocument): boolean {
  return vscode.languages.match(JSON_FILES, document) > 0;
}

/** The language server's process, across restarts. */
export class Server {
  readonly output = vscode.window.createOutputChannel("babalint");
  private readonly changed = new vscode.EventEmitter<void>();
  /** The server has started or stopped, or its findings may differ. */
  readonly onDidChange = this.changed.event;
  private client: LanguageClient | undefined;
  private restarts = Promise.resolve();

  constructor(private readonly extensionPath: string) {}

  restart(): Promise<void> {
    this.restarts = this.restarts
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => void this.reportFailure(messageOf(error)));
    return this.restarts;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that hangs or has crashed must not prevent the next start.
    await client?.dispose().catch((error: unknown) => this.output.appendLine(messageOf(error)));
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
  ): Promise<Requests[Method]["result"]> {
    await this.restarts;
    if (!this.client?.isRunning())
      throw new Error('babalint is not running. Run "babalint: Restart Server".');
    return this.client.sendRequest(method, params);
  }

  private async start(): Promise<void> {
    const { workspace } = vscode;
    const command = findBinary({
      // VS Code hides the workspace's value until it is trusted: see `restrictedConfigurations`.
      setting: workspace.getConfiguration("babalint").get<string | null>("path") ?? "",
      bundled: path.join(this.extensionPath, "bin", BINARY_NAME),
      searchPath: process.env.PATH ?? "",
      home: homedir(),
      trustedFolder: workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
    });
    this.output.appendLine(`Starting ${command}`);
    this.client = new LanguageClient(
      "babalint",
      "babalint",
      { command, args: ["lsp"] },
      {
        documentSelector: [...JSON_FILES, { scheme: "file", pattern: "**/babalint.toml" }],
        // VS Code reports JSON syntax errors itself.
        initializationOptions: { syntaxDiagnostics: false },
        outputChannel: this.output,
        middleware: {
          // A changed config or word list alters the board with no edit to the level.
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.changed.fire();
          },
        },
      },
    );
    this.client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) this.changed.fire();
    });
    await this.client.start().catch((error: unknown) => {
      throw new Error(`${command} did not start (${messageOf(error)}). Check "babalint.path".`);
    });
  }

  private async reportFailure(advice: string): Promise<void> {
    this.output.appendLine(advice);
    const choice = await vscode.window.showErrorMessage(advice, "Open Settings", "Try Again");
    if (choice === "Try Again") await this.restart();
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "babalint.path");
    }
  }
}
