// Exporting a pack. The page itself is tested in editors/web.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after } from "node:test";
import { gunzipSync } from "node:zlib";
import { grid, levelText } from "../levels";
import { testsInWindow } from "./workbench";

const SLOT = '<script id="pack-1" type="application/gzip">';
const folder = mkdtempSync(path.join(tmpdir(), "babalint-page-"));
process.env.BABALINT_PAGE = path.join(folder, "player.html");
writeFileSync(process.env.BABALINT_PAGE, `${SLOT}</script>`);
after(() => rmSync(folder, { recursive: true }));

const level = levelText(grid("BABA IS YOU", "FLAG IS WIN", "baba . flag"));
const test = testsInWindow({ files: { "levels/first.json": level, "levels/second.json": level } });

test("the levels of a folder are exported as one page", async (code) => {
  await code.open("first.json");
  await code.run("babalint: Export a Playable Pack");
  await code.choose("This folder");
  await code.choose("Without hints");
  await code.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await code.page.getByText("Exported levels.html. Open it").first().waitFor();
  const packed = Buffer.from(code.onDisk("levels.html").slice(SLOT.length, -"</script>".length), "base64");
  const { levels } = JSON.parse(gunzipSync(packed).toString()) as { levels: { name: string }[] };
  assert.deepEqual(
    levels.map(({ name }) => name),
    ["first", "second"],
  );
});
