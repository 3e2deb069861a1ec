import type { Verdict } from '../encoders/gpu.ts';
import type { BackendChoice } from '../hashing/backends/names.ts';
import type { Lessons } from './caption-lessons.ts';
import type { Catalogue } from './catalogue.ts';

/** What the user can set. */
interface Preferences {
  /** How much of the processor indexing may use, in percent. */
  processor: number;
  /** Where training runs. `wasm` also keeps the embedding of photos off the GPU. */
  backend: BackendChoice;
}

interface Settings extends Preferences {
  model: string;
  /** How the last trial of the GPU went, and what it holds for. */
  gpuTrial: (Verdict & { stamp: string }) | null;
  lessons: Lessons;
  /** The state of the library in which its codes were last found to be whole, with no training due. */
  codesSettled: string;
  /** Some photo's words have changed or gone, so there may be a place that none names. */
  placesInDoubt: boolean;
  /** Searches, the latest first. */
  history: string[];
  /** How the last training on the user's keywords went. `f1` compares it with similar photos' suggestions. */
  keywordLearning: {
    keywords: number;
    photos: number;
    heldOut: number;
    f1: Record<'learnt' | 'similar', number>;
    inUse: boolean;
  } | null;
  /** What it learnt, if that is in use. */
  keywordModel: { keywords: string[]; heads: string } | null;
}

const DEFAULTS: Settings = {
  processor: 100,
  backend: 'auto',
  model: '',
  placesInDoubt: false,
  gpuTrial: null,
  codesSettled: '',
  history: [],
  keywordLearning: null,
  keywordModel: null,
  lessons: { agreement: 0, trust: 1, meanLift: 0, meanLevel: 0, stamp: '', sketch: [] },
};

export const recall = <Name extends keyof Settings>(catalogue: Catalogue, name: Name): Settings[Name] =>
  catalogue.json<Settings[Name] | null>`SELECT value FROM settings WHERE name = ${name}` ?? DEFAULTS[name];

export function remember<Name extends keyof Settings>(catalogue: Catalogue, name: Name, value: Settings[Name]): void {
  catalogue.run`INSERT OR REPLACE INTO settings VALUES (${name}, ${JSON.stringify(value)})`;
}
