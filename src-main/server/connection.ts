import { chmodSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Places } from '../engine/engine.ts';
import { tryLock } from '../system/process-lock.ts';
import { replaceFile } from '../system/replace-file.ts';
import { messageOf, UserError } from '../system/user-error.ts';

export interface Connection extends AsyncDisposable {
  url: string;
  /** Whether the engine runs in this process, and so ends with this connection. */
  isOwn: boolean;
}

/** For an engine that is started here. */
interface Options {
  port?: number;
  /** The text model is then loaded while the rest of the engine is. */
  willSearch?: boolean;
}

const PATIENCE_MS = 60_000;

/** Reaches a library's engine: the one that is running, or else one started in this process. */
export async function connect(places: Places, options: Options = {}): Promise<Connection> {
  const addressFile = join(places.library, 'engine-address');
  makePrivateFolder(places.library);
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(50)) {
    const lock = tryLock(join(places.library, 'engine.lock'));
    if (lock) return own(lock, addressFile, places, options);
    // The owner may be starting or stopping, and then has no address or a dead one.
    const url = await readFile(addressFile, 'utf8').catch(() => undefined);
    if (url && (await answers(url))) return { url, isOwn: false, [Symbol.asyncDispose]: () => Promise.resolve() };
  }
  throw new UserError(`Another Hashlight has the library ${places.library} open, and does not answer. Quit it first.`);
}

export const answers = (url: string): Promise<boolean> =>
  fetch(`${url}api/alive`, { signal: AbortSignal.timeout(10_000) }).then(
    ({ ok }) => ok,
    () => false,
  );

function makePrivateFolder(folder: string) {
  try {
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).length === 0) chmodSync(folder, 0o700);
  } catch (error) {
    throw new UserError(`Cannot keep a library in ${folder} (${messageOf(error)}).`);
  }
}

async function own(
  lock: Disposable,
  addressFile: string,
  places: Places,
  { port, willSearch }: Options,
): Promise<Connection> {
  await using started = new AsyncDisposableStack();
  started.use(lock);
  const forgetAddress = () => rmSync(addressFile, { force: true });
  forgetAddress();
  // A client of another process's engine never loads any of this.
  const { startSearchEncoder } = await import('../engine/search-encoder.ts');
  const searchEncoder = started.use(startSearchEncoder(places.models, willSearch));
  const [{ openEngine }, { listen }] = await Promise.all([import('../engine/engine.ts'), import('./listen.ts')]);
  const engine = started.use(await openEngine(places, searchEncoder));
  const { url } = started.use(await listen(engine, port));
  await replaceFile(addressFile, url, 0o600);
  started.defer(forgetAddress);
  const parts = started.move();
  return { url, isOwn: true, [Symbol.asyncDispose]: () => parts.disposeAsync() };
}
