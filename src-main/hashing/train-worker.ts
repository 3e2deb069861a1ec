import { setImmediate } from 'node:timers/promises';
import { libraryPairs, type LibrarySample } from './library-pairs.ts';
import { useWasmBackend } from './tensorflow.ts';
import { LIBRARY_PRESET } from './ucgkanh/settings.ts';
import { trainUcgkanh } from './ucgkanh/train.ts';

/** Trains with the library preset, and sends each step to the parent process. */
export async function trainOnLibrary({ sample, bits, seed }: { sample: LibrarySample; bits: number; seed: number }) {
  await useWasmBackend();
  return trainUcgkanh(libraryPairs(sample), { ...LIBRARY_PRESET, bits }, seed, async (step) => {
    // The engine has died, and nobody is left to take the result.
    if (!process.connected) process.exit();
    process.send?.(step);
    await setImmediate();
  });
}
