import { dot } from '../../system/matrix.ts';
import { messageOf } from '../../system/user-error.ts';
import { type BackendName, BACKENDS } from './names.ts';
import type { Probe } from './probe.ts';

/** What the choice needs of each back end. Either call rejects if it does not work. */
export interface Candidates {
  start: (name: BackendName) => Promise<{ device: string; isEmulated: boolean }>;
  probe: (name: BackendName) => Promise<Probe>;
}

/** How far a step is from the reference's, as a share of the reference's size. */
export function disagreement(probe: Probe, reference: Probe): number {
  const lossError = Math.abs(probe.loss / reference.loss - 1);
  let [error, size] = [0, 0];
  reference.gradients.forEach((expected, index) => {
    const difference = expected.map((value, at) => value - probe.gradients[index]![at]!);
    error += dot(difference, difference);
    size += dot(expected, expected);
  });
  return Math.max(lossError, Math.sqrt(error / size));
}

/** Wide enough for a CUDA GPU's TensorFloat-32 products. */
const TOLERANCE = 0.02;

/** A near tie goes to wasm, so that the same seed does not land on another back end by chance. */
const CLEAR_LEAD = 1.25;

/**
 * The back ends worth trying, the fastest first and wasm last, with a few words on each that was looked at. One
 * counts only if a real training step on it gives wasm's loss and gradients, and takes clearly less time.
 */
export async function rankBackends({ start, probe }: Candidates): Promise<{ order: BackendName[]; reason: string }> {
  const findings: string[] = [];
  const faster: { name: BackendName; ms: number }[] = [];
  let reference: Probe | undefined;
  for (const name of BACKENDS.filter((backend) => backend !== 'wasm')) {
    try {
      const { device, isEmulated } = await start(name);
      if (isEmulated) throw new Error(`${device} is not a real GPU`);
      const step = await probe(name);
      reference ??= await probe('wasm');
      // Written so that NaN fails.
      if (!(disagreement(step, reference) < TOLERANCE)) throw new Error('its results are wrong');
      findings.push(`${name}: ${step.ms.toFixed(0)} ms a step`);
      if (step.ms * CLEAR_LEAD < reference.ms) faster.push({ name, ms: step.ms });
    } catch (error) {
      findings.push(`${name}: ${messageOf(error).split('\n')[0]}`);
    }
  }
  if (reference) findings.push(`wasm: ${reference.ms.toFixed(0)} ms a step`);
  return {
    order: [...faster.sort((a, b) => a.ms - b.ms).map(({ name }) => name), 'wasm'],
    reason: findings.join('; '),
  };
}
