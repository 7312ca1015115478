// Where the pages' inputs and outputs are.

import * as path from "node:path";

export const WEB = path.resolve(__dirname, "..");
export const REPOSITORY = path.resolve(WEB, "..", "..");
export const TARGET = path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
export const PLAYGROUND = path.join(WEB, "dist", "index.html");
export const PLAYER = path.join(WEB, "dist", "player.html");
