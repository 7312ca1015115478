// The worker that reads the open files, for the text and for the board.

import { Core, Crash } from "../core/client";
import type { Method, Params, Result } from "../core/protocol";
import { report } from "../notice";
import { files } from "./files";

export const core = new Core(files);

/** For a request about the texts as they are now. There is no answer if one changes meanwhile, or it is refused. */
export async function askNow<Name extends Method>(
  method: Name,
  params: Params<Name> & { uri: string },
): Promise<Result<Name> | undefined> {
  const before = files.get(params.uri);
  try {
    const result = await core.ask(method, params);
    return files.get(params.uri) === before ? result : undefined;
  } catch (error) {
    if (error instanceof Crash || error instanceof WebAssembly.CompileError) report(error);
    return undefined;
  }
}
