import { createInterface } from 'node:readline';
import { spawnHashlight } from '../system/engine-process.ts';

interface Listeners {
  /** Called again whenever the address changes. */
  onAddress: (url: string) => void;
  onGiveUp: (reason: string) => void;
}

/** An engine that dies this many times, each soon after starting, is not going to work. */
const MOST_FAILURES = 3;
const SOON_MS = 30_000;

/** Runs the engine as a child, and starts it again if it dies. It ends by itself when this process does. */
export function keepEngineRunning(root: string, folders: string[], listeners: Listeners, failures = 0): void {
  const startedAt = Date.now();
  const child = spawnHashlight(root, ['serve', '--json', '--', ...folders], 'pipe');
  let lastComplaint = 'It stopped without saying why.';
  createInterface(child.stdout!).on('line', (line) => listeners.onAddress((JSON.parse(line) as { url: string }).url));
  createInterface(child.stderr!).on('line', (line) => console.error((lastComplaint = line)));
  child.on('error', ({ message }) => (lastComplaint = message));
  child.on('close', () => {
    const inARow = Date.now() - startedAt < SOON_MS ? failures + 1 : 1;
    if (inARow < MOST_FAILURES) keepEngineRunning(root, folders, listeners, inARow);
    else listeners.onGiveUp(lastComplaint.replace(/^hashlight: /, ''));
  });
}
