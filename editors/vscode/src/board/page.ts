import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** The board's empty page. Nothing from a level is ever written into it. */
export function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = [
    "default-src 'none'",
    `style-src 'nonce-${nonce}'`,
    `script-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Board</title>
  <link rel="stylesheet" nonce="${nonce}" href="${asset("board.css")}">
</head>
<body>
  <p id="empty" hidden></p>
  <main id="level" hidden>
    <header>
      <h1 id="title"></h1>
      <span id="facts"></span>
      <div id="tools" role="group" aria-label="Edit the board">
        <button id="add" title="Add a word or an object on the chosen tile (Enter)">Add</button>
        <button id="remove" title="Delete the selected object (Delete)">Delete</button>
        <button id="undo" title="Undo the last edit of the text">Undo</button>
        <button id="redo" title="Redo the last undone edit">Redo</button>
      </div>
    </header>
    <div id="stage" tabindex="0" role="application" aria-label="The board" aria-describedby="help"></div>
    <p id="status" role="status"><span id="selection"></span><span id="help"></span></p>
    <p id="note" role="status"></p>
    <div id="lists">
      <section><h2>Rules</h2><ul id="rules"></ul></section>
      <section><h2>Findings</h2><ul id="findings"></ul></section>
    </div>
  </main>
  <script nonce="${nonce}" src="${asset("main.js")}"></script>
</body>
</html>`;
}
