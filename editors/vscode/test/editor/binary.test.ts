import { cpSync } from "node:fs";
import * as path from "node:path";
import { serverBinary } from "../../scripts/artifacts";
import { grid, levelText } from "../levels";
import { testsInWindow } from "./workbench";

const OWN_BINARY = "my tools/babalint";

const test = testsInWindow({
  isUntrusted: true,
  files: {
    "level.json": levelText(grid("BABA IS YOU baba", "FLAG IS WIN flag")),
    ".vscode/settings.json": JSON.stringify({ "babalint.path": OWN_BINARY }),
  },
});
const HINTS = ["→ BABA IS YOU", "→ FLAG IS WIN"];

test("a workspace chooses the binary only once it is trusted", async (code) => {
  // The workspace's choice does not exist yet, so these hints come from the bundled server.
  await code.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
  await code.hintsBecome(HINTS);

  await code.run("Workspaces: Manage Workspace Trust");
  await code.page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  const advice = code.page.locator(".notification-toast", {
    hasText: `${OWN_BINARY}, which is not a program`,
  });
  await advice.waitFor();

  cpSync(serverBinary(), path.join(code.server.workspace, OWN_BINARY), { dereference: true });
  await advice.getByRole("button", { name: "Try Again" }).click();
  await code.page
    .locator(".monaco-modal-editor-block")
    .getByRole("button", { name: /^Close/ })
    .click();
  await code.hintsBecome(HINTS);
  await code.run("babalint: Show Output");
  await code.page
    .locator(".panel .view-line", { hasText: /Starting.*my.tools.babalint/ })
    .first()
    .waitFor();
});
