import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { Attachments, USUAL_FILES } from "./attachments";
import { BINARY_NAME, findBinary } from "./binary";
import { DeletedFiles } from "./deletedFiles";
import { messageOf } from "../../board/errors";
import type { Commands, Requests } from "../../board/protocol";

/** How many columns of text stay in sight in the default layout, with the Explorer and the board open. */
const HINT_COLUMNS = 45;

/** The language server's process, across restarts. */
export class Server {
  readonly output = vscode.window.createOutputChannel("babalint");
  private readonly changed = new vscode.EventEmitter<void>();
  /** The server has started or stopped, or its findings or verdicts may differ. */
  readonly onDidChange = this.changed.event;
  readonly deletedFiles = new DeletedFiles((document, isOpen) => this.setOpen(document, isOpen));
  /** Something has needed the server, so it has been started at least once. */
  isWanted = false;
  private client: LanguageClient | undefined;
  private attachments: Attachments | undefined;
  private restarts = Promise.resolve();

  constructor(private readonly extensionPath: string) {}

  ensureStarted(): Promise<void> {
    return this.isWanted ? this.restarts : this.restart();
  }

  restart(): Promise<void> {
    this.isWanted = true;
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

  isAttachedTo(document: vscode.TextDocument): boolean {
    return this.attachments?.has(document) ?? false;
  }

  request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method]["result"]> {
    return this.send(method, params, token);
  }

  execute<Name extends keyof Commands>(
    command: Name,
    ...values: Commands[Name]["arguments"]
  ): Promise<Commands[Name]["result"]> {
    return this.send("workspace/executeCommand", { command, arguments: values });
  }

  private async send<Result>(
    method: string,
    params: object,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    await this.ensureStarted();
    if (!this.client?.isRunning())
      throw new Error('babalint is not running. Run "babalint: Restart Server".');
    // The client would take a token that is undefined for a second parameter.
    return token ? this.client.sendRequest(method, params, token) : this.client.sendRequest(method, params);
  }

  /** Throws an error that says what to do if there is none. */
  binary(): string {
    const { workspace } = vscode;
    return findBinary({
      // VS Code hides the workspace's value until it is trusted: see `restrictedConfigurations`.
      setting: workspace.getConfiguration("babalint").get<string | null>("path") ?? "",
      bundled: path.join(this.extensionPath, "bin", BINARY_NAME),
      searchPath: process.env.PATH ?? "",
      home: homedir(),
      trustedFolder: workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
    });
  }

  private setOpen(document: vscode.TextDocument, isOpen: boolean): void {
    const { client } = this;
    if (!client?.isRunning() || !this.isAttachedTo(document)) return;
    const convert = client.code2ProtocolConverter;
    void (isOpen
      ? client.sendNotification("textDocument/didOpen", convert.asOpenTextDocumentParams(document))
      : client.sendNotification("textDocument/didClose", convert.asCloseTextDocumentParams(document)));
  }

  private async start(): Promise<void> {
    const { workspace } = vscode;
    const command = this.binary();
    this.output.appendLine(`Starting ${command}`);
    const client = new LanguageClient(
      "babalint",
      "babalint",
      { command, args: ["lsp"] },
      {
        documentSelector: USUAL_FILES,
        initializationOptions: {
          // VS Code reports JSON syntax errors itself.
          syntaxDiagnostics: false,
          poll: workspace.getConfiguration("babalint").get<boolean>("poll"),
          hintColumns: HINT_COLUMNS,
          clientCommands: [
            "babalint.openBoard",
            "babalint.review",
            "babalint.save",
            "babalint.solve",
            "editor.action.triggerSuggest",
          ],
        },
        outputChannel: this.output,
        middleware: {
          ...this.deletedFiles.middleware,
          // A changed config or word list alters the board with no edit to the level.
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.changed.fire();
          },
        },
      },
    );
    this.client = client;
    const changed = () => this.changed.fire();
    client.onNotification("babalint/verdict", changed);
    client.onDidChangeState(({ newState }) => {
      this.attachments?.dispose();
      this.attachments =
        newState === State.Running
          ? new Attachments(client, changed, this.deletedFiles.reviewSoon)
          : undefined;
      if (newState !== State.Starting) changed();
    });
    await client.start().catch((error: unknown) => {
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
