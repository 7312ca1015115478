// Retakes the README's picture in real VS Code. Arguments: [OUTPUT [THEME]].

import * as path from "node:path";
import { Workbench } from "../test/editor/workbench";
import { grid, levelText } from "../test/levels";
import { REPOSITORY } from "./artifacts";

const [output = path.join(REPOSITORY, "docs/images/vscode.png"), theme = "Dark Modern"] =
  process.argv.slice(2);

const level = grid(
  "BABA IS   YOU  .    .    wall FLAG IS   .",
  ".    .    .    .    .    wall .    .    .",
  "ROCK .    baba rock .    .    .    flag .",
  "IS   .    .    .    WIN  wall .    .    .",
  "PUSH .    WALL IS   STPO wall .    .    .",
);

async function main(): Promise<void> {
  const settings = {
    "workbench.colorTheme": theme,
    "workbench.activityBar.location": "hidden",
    "workbench.layoutControl.enabled": false,
    "window.commandCenter": false,
    "breadcrumbs.enabled": false,
    "editor.minimap.enabled": false,
    "editor.stickyScroll.enabled": false,
    "editor.cursorBlinking": "solid",
    "editor.fontSize": 13,
    "editor.fontFamily": "'DejaVu Sans Mono', monospace",
  };
  level.objects.sort((a, b) => Number(b.kind.startsWith("text:")) - Number(a.kind.startsWith("text:")));
  const files = { "levels/crossing.json": levelText(level) };
  const code = await Workbench.launch({ files, settings }, { width: 1240, height: 720, scale: 2 });
  try {
    await code.run("View: Toggle Primary Side Bar Visibility");
    await code.editor.locator(".codelens-decoration a").first().click();
    await code.board.find("#findings li").first().waitFor();
    await code.goTo(5 + level.objects.findIndex(({ kind }) => kind === "text:STPO"), 1);
    await code.page.keyboard.press("F8");
    await code.editor.locator(".marker-widget").waitFor();
    await code.board.says("#selection", /STPO/);
    await code.board.says("#verdict", /^(?!Searching)\w/);
    await code.editor.locator('[class*="dyn-rule"]').first().waitFor();
    await code.page.mouse.move(0, 0);
    await code.page.screenshot({ path: output });
  } finally {
    await code.close();
  }
}

void main();
