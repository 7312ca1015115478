// What scripts/build.ts makes first, and then puts into the pages' scripts.

declare const WORKER_SCRIPT: string;
declare const BOARD_PAGE: string;
/** The page that plays a pack, in the parts before and after its core. */
declare const PLAYER_PAGE: [string, string];
/** The files of levels/pack. */
declare const EXAMPLES: { name: string; text: string }[];
