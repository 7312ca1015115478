import * as vscode from "vscode";
import type { DynamicFeature, LanguageClient, ServerCapabilities } from "vscode-languageclient/node";

/** What the server is always sent. Only it knows whether one of these is a level. */
export const USUAL_FILES = [
  ...["file", "untitled"].flatMap((scheme) => ["json", "baba"].map((language) => ({ scheme, language }))),
  ...["**/babalint.toml", "**/*.baba"].map((pattern) => ({ scheme: "file", pattern })),
];

const SYNC = ["didOpen", "didChange", "didSave", "didClose"];
const PROVIDERS: Record<string, keyof ServerCapabilities> = {
  codeAction: "codeActionProvider",
  codeLens: "codeLensProvider",
  completion: "completionProvider",
  documentHighlight: "documentHighlightProvider",
  documentSymbol: "documentSymbolProvider",
  hover: "hoverProvider",
  inlayHint: "inlayHintProvider",
  references: "referencesProvider",
  rename: "renameProvider",
};

/** Attaches a running client to each file that a config maps, whatever its ending, and to no other. */
export class Attachments implements vscode.Disposable {
  private readonly attached = new Map<vscode.TextDocument, () => void>();
  private readonly listeners: vscode.Disposable;
  private isDisposed = false;

  constructor(
    private readonly client: LanguageClient,
    private readonly changed: () => void,
    settingsChanged: () => void,
  ) {
    const reviewAll = () => vscode.workspace.textDocuments.forEach((document) => void this.review(document));
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument((document) => this.review(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.detach(document)),
      client.onNotification("babalint/settingsChanged", () => {
        reviewAll();
        settingsChanged();
        changed();
      }),
    );
    reviewAll();
  }

  /** A client that stops drops its registrations itself. */
  dispose(): void {
    this.isDisposed = true;
    this.listeners.dispose();
  }

  has(document: vscode.TextDocument): boolean {
    return isUsual(document) || this.attached.has(document);
  }

  private async review(document: vscode.TextDocument): Promise<void> {
    if (document.uri.scheme !== "file" || isUsual(document)) return;
    const isRead = await this.client
      .sendRequest<boolean>("babalint/reads", { uri: document.uri.toString() })
      .catch(() => false);
    if (this.isDisposed) return;
    if (!isRead) this.detach(document);
    else if (!this.has(document) && !document.isClosed) this.attach(document);
  }

  private attach(document: vscode.TextDocument): void {
    const id = document.uri.toString();
    const documentSelector = [{ scheme: "file", pattern: document.uri.fsPath }];
    const capabilities = this.client.initializeResult?.capabilities ?? {};
    const sync = capabilities.textDocumentSync;
    const syncKind = typeof sync === "object" ? sync.change : sync;
    const offered = [
      ...SYNC.map((name): [string, unknown] => [name, { syncKind }]),
      ...Object.entries(PROVIDERS).map(([name, capability]): [string, unknown] => [
        name,
        capabilities[capability],
      ]),
    ].filter(([, options]) => options);
    const features = offered.map(([name, options]) => {
      // `getFeature` has an overload for each method, and all give a dynamic feature.
      const feature = this.client.getFeature(
        `textDocument/${name}` as never,
      ) as unknown as DynamicFeature<object>;
      feature.register({ id, registerOptions: Object.assign({ documentSelector }, options) });
      return feature;
    });
    this.attached.set(document, () => features.forEach((feature) => feature.unregister(id)));
    this.changed();
  }

  private detach(document: vscode.TextDocument): void {
    this.attached.get(document)?.();
    if (this.attached.delete(document)) this.changed();
  }
}

export function isUsual(document: vscode.TextDocument): boolean {
  return vscode.languages.match(USUAL_FILES, document) > 0;
}
