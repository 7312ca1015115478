// Real VS Code, served on the loopback address with the packaged extension installed.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { PLATFORM, vsixPath } from "../../scripts/artifacts";
import { findOnPath } from "../../src/binary";
import { eventually } from "./eventually";

export interface Setup {
  /** By path in the workspace. */
  files: Record<string, string | Buffer>;
  settings?: Record<string, unknown>;
  isUntrusted?: boolean;
  /** The browser says that it runs on macOS, so VS Code binds that platform's keys. */
  isMac?: boolean;
}

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.editor.enablePreview": false,
  "workbench.hover.delay": 600_000,
  "editor.hover.enabled": "off",
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "extensions.autoCheckUpdates": false,
  "security.workspace.trust.startupPrompt": "never",
};

export interface CodeServer {
  host: string;
  workspace: string;
  /** All of the extension's output. The panel draws only its last lines, and may lag behind. */
  output(): string;
  stop(): Promise<void>;
}

export function requireProgram(name: string): string {
  const program = findOnPath(name, process.env.PATH ?? "");
  if (!program) throw new Error(`The editor tests need ${name} on PATH.`);
  return realpathSync(program);
}

export async function startCodeServer({ files, settings, isUntrusted }: Setup): Promise<CodeServer> {
  const [launcher, vsix] = [requireProgram("code-server"), vsixPath(PLATFORM)];
  if (!existsSync(vsix)) throw new Error("Run `npm run package` first.");
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "babalint-vscode-")));
  const workspace = path.join(root, "puzzles");
  write(path.join(root, "user/User/settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  for (const [name, text] of Object.entries(files)) write(path.join(workspace, name), text);

  const env = {
    ...process.env,
    // The launcher takes the first `node`, and no extension starts on any but its own.
    PATH: [path.dirname(launcher), process.env.PATH].join(path.delimiter),
    EXTENSIONS_GALLERY: "{}",
    XDG_DATA_HOME: root,
  };
  const folders = [
    `--config=${root}/config.yaml`,
    `--user-data-dir=${root}/user`,
    `--extensions-dir=${root}/extensions`,
  ];
  execFileSync(launcher, [...folders, "--install-extension", vsix], { env, stdio: "pipe" });
  const flags = [
    "--bind-addr=127.0.0.1:0",
    "--auth=none",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  if (!isUntrusted) flags.push("--disable-workspace-trust");
  const child = spawn(launcher, [...folders, ...flags], { env, detached: true });
  await once(child, "spawn");
  const closed = once(child, "close");
  let log = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (data: Buffer) => (log += data.toString()));

  // Its children outlive the launcher, so the whole group is ended.
  const kill = () => {
    if (child.pid && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
  };
  const interrupt = () => process.exit(1);
  process.once("exit", kill).once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const stop = async () => {
    process.off("exit", kill).off("SIGINT", interrupt).off("SIGTERM", interrupt);
    kill();
    await closed;
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  };
  const host = await eventually(() => {
    const address = /listening on http:\/\/([\d.:]+)/.exec(log)?.[1];
    if (!address) throw new Error(`code-server did not start:\n${log}`);
    return address;
  }).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  const logs = path.join(root, "user/logs");
  const output = () =>
    readdirSync(logs, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith("-babalint.log"))
      .map((file) => readFileSync(path.join(logs, file), "utf8"))
      .join("");
  return { host, workspace, output, stop };
}

export function write(file: string, text: string | Buffer): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}
