// For the scripts that bundle the extension and the pages.

import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";

/** The licences of the packages in a bundle, which must travel with their code. `inputs` start from `root`. */
export function notices(root: string, inputs: string[]): string {
  const packages = new Set(inputs.flatMap((input) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notice = (name: string) => {
    const folder = path.join(root, name);
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file.`);
    return `${name.replace(/.*node_modules\//, "")}\n\n${readFileSync(path.join(folder, licence), "utf8")}`;
  };
  return [...packages].sort().map(notice).join("\n\n");
}
