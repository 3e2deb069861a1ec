import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { cannotSpawn, type Ending, spawnHashlight, whyItCannotRun } from '../system/engine-process.ts';

interface Supervision {
  /** The package's folder. */
  root: string;
  env: NodeJS.ProcessEnv;
  log: (line: string) => void;
  /** Called again whenever another engine takes over. */
  onAddress: (url: string) => void;
  onGiveUp: (reason: string) => void;
}

/** An engine that dies this many times, each soon after starting, is not going to work. */
const MOST_FAILURES = 3;
const SOON_MS = 30_000;
const COMPLAINTS_KEPT = 50;

/**
 * Runs the engine as a child, and starts it again if it dies. The function that is returned ends it, and its workers.
 * It also ends by itself if this process is killed.
 */
export function keepEngineRunning({ root, env, log, onAddress, onGiveUp }: Supervision): () => void {
  let [isWanted, failures] = [true, 0];
  let engine = start();

  function start(): ChildProcess {
    const startedAt = Date.now();
    const complaints: string[] = [];
    let spawnFailure: string | undefined;
    const child = spawnHashlight(root, ['serve', '--json'], { supervised: true, env });
    log(`The engine starts, as process ${child.pid}.`);
    createInterface(child.stdout!).on('line', (line) => {
      // A native library may print too.
      if (!line.startsWith('{"url":')) log(line);
      else if (isWanted) onAddress((JSON.parse(line) as { url: string }).url);
    });
    createInterface(child.stderr!).on('line', (line) => {
      log(line);
      if (complaints.push(line) > COMPLAINTS_KEPT) complaints.shift();
    });
    child.on('error', (error) => (spawnFailure = cannotSpawn(error)));
    child.on('exit', () => killWithWorkers(child));
    child.on('close', (code, signal) => {
      if (!isWanted) return;
      log(`The engine ended with ${signal ?? `code ${code}`}.`);
      failures = Date.now() - startedAt < SOON_MS ? failures + 1 : 1;
      const ending = { code, signal, complaints };
      const reason = spawnFailure ?? whyItCannotRun(ending) ?? (failures >= MOST_FAILURES && lastWordsOf(ending));
      if (!reason) return void (engine = start());
      isWanted = false;
      onGiveUp(reason);
    });
    return child;
  }

  return () => {
    if (isWanted) killWithWorkers(engine);
    isWanted = false;
  };
}

/** A library is safe to leave at any moment. A busy worker would not notice for a while that its engine had gone. */
function killWithWorkers(engine: ChildProcess) {
  try {
    // On Windows, Node's children die with it.
    process.kill(process.platform === 'win32' ? engine.pid! : -engine.pid!, 'SIGKILL');
  } catch {
    // None was left.
  }
}

function lastWordsOf({ code, signal, complaints = [] }: Ending): string {
  const own = complaints.map((line) => /^hashlight: (.+)/.exec(line)?.[1]).findLast(Boolean);
  if (own) return own;
  if (signal === 'SIGKILL') return 'The system keeps stopping the engine, perhaps for lack of memory.';
  return `The engine keeps crashing (${signal ?? `exit code ${code}`}). The log may say why.`;
}
