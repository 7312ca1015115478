// The worker that reads the open files, for the text and for the board.

import { Core } from "../core/client";
import type { Method, Params, Result } from "../core/protocol";
import { files } from "./files";

export const core = new Core(files);

/** For a request about the texts as they are now. There is no answer if one changes meanwhile, or it is refused. */
export async function askNow<Name extends Method>(
  method: Name,
  params: Params<Name> & { uri: string },
): Promise<Result<Name> | undefined> {
  const before = files.get(params.uri);
  const result = await core.ask(method, params).catch(() => undefined);
  return files.get(params.uri) === before ? result : undefined;
}
