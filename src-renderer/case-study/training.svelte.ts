import type { Job } from '../../src-main/engine/jobs.ts';
import type { TrainedMethod } from '../../src-main/hashing/methods.ts';
import type { LibraryState } from '../app/library.svelte.ts';
import { answer, engine, resultOf } from '../engine.ts';

/** The last training that the case study asked for. Its curve stays when the library goes on to other jobs. */
class Training {
  asked = $state.raw<{ method: TrainedMethod; bits: number; job: Job }>();
  pending = $state(false);

  /** Everyday search and the suggestions keep the codes that they have. */
  async start(library: LibraryState, method: TrainedMethod, bits: number): Promise<void> {
    this.pending = true;
    try {
      const job = await library.change(answer(engine.jobs.train.$post({ json: { method, bits, activate: false } })));
      this.asked = { method, bits, job };
      await library.change(resultOf(engine, job, (now) => (this.asked = { method, bits, job: now })));
    } catch (error) {
      if (this.asked?.job.state !== 'cancelled') throw error;
    } finally {
      this.pending = false;
      if (this.asked?.job.state !== 'done') this.asked = undefined;
    }
  }
}

export const training = new Training();
