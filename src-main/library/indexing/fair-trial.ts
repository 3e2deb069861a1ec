import { dirname } from 'node:path';
import type { Encoder } from '../../encoders/encoder.ts';
import { fileProblem, UserError } from '../../system/user-error.ts';
import { WorkerCrash, WorkerStall } from '../../system/worker-pool.ts';
import { type FoundFile, stampOf } from '../found-file.ts';
import { deviceOf, type Scan, STALLED } from '../scanning/scan.ts';

export interface Failure {
  /** Null where the user need not hear of it. */
  reason: string | null;
  /** The file's content is at fault, so that trying again is of no use. */
  lasting: boolean;
}

const passing = (reason: string): Failure => ({ reason, lasting: false });

/**
 * Makes a function that works on a file, and says whose fault a failure is. To a decoder, a drive that drops out or a
 * file that is being written looks like damage. So a file is blamed only if it fails twice, and all its bytes could be
 * read, unchanged, in between.
 */
export function fairTrials(encoder: Encoder, scan: Scan, signal: AbortSignal) {
  const stalledDevices = new Set<string | undefined>();

  return async <Result>(file: FoundFile, work: () => Promise<Result>): Promise<Result | Failure> => {
    const device = deviceOf(scan.folders.get(dirname(file.path)));
    if (stalledDevices.has(device)) return passing(STALLED);
    try {
      return await work();
    } catch (error) {
      failureOf(error);
    }
    try {
      const now = await encoder.checksum(file.path, { signal, bytes: file.bytes });
      if (stampOf(now) !== stampOf(file)) return passing('It is still being written. It will be tried again.');
    } catch (error) {
      if (!(error instanceof WorkerStall)) return { ...failureOf(error), lasting: false };
      stalledDevices.add(device);
      return passing(STALLED);
    }
    return work().catch(failureOf);
  };
}

/** Throws what has nothing to do with the file. */
function failureOf(error: unknown): Failure {
  if (error instanceof UserError) return { reason: error.message, lasting: true };
  if (error instanceof WorkerCrash) return { reason: 'Reading it crashed the decoder.', lasting: true };
  if (error instanceof WorkerStall) return { reason: 'The decoder never finished with it.', lasting: true };
  if ((error as NodeJS.ErrnoException).syscall) return passing(fileProblem(error));
  throw error;
}
