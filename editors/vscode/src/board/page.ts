import { randomUUID } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";
import { MARKUP } from "../../../board/markup";

/** Loads the board's empty page. Nothing from a level is ever written into it, and the file's name only encoded. */
export function showPage(webview: vscode.Webview, extensionUri: vscode.Uri, file: vscode.Uri): void {
  const assets = vscode.Uri.joinPath(extensionUri, "dist", "webview");
  const nonce = randomUUID();
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = [
    "default-src 'none'",
    `style-src 'nonce-${nonce}'`,
    `script-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Board</title>
  <link rel="stylesheet" nonce="${nonce}" href="${asset("board.css")}">
</head>
<body data-file="${encodeURIComponent(path.posix.basename(file.path))}">
  ${MARKUP}
  <script nonce="${nonce}" src="${asset("main.js")}"></script>
</body>
</html>`;
}
