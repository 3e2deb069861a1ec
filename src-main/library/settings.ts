import type { BackendChoice } from '../hashing/backends/names.ts';
import type { Lessons } from './caption-lessons.ts';
import type { Catalogue } from './catalogue.ts';

/** What the user can set. */
interface Preferences {
  /** How much of the processor indexing may use, in percent. */
  processor: number;
  /** Where training runs. */
  backend: BackendChoice;
}

interface Settings extends Preferences {
  model: string;
  lessons: Lessons;
  /** Searches, the latest first. */
  history: string[];
}

const DEFAULTS: Settings = {
  processor: 100,
  backend: 'auto',
  model: '',
  history: [],
  lessons: { agreement: 0, trust: 1, meanLift: 0, meanLevel: 0, stamp: '', sketch: [] },
};

export const recall = <Name extends keyof Settings>(catalogue: Catalogue, name: Name): Settings[Name] =>
  catalogue.json<Settings[Name] | null>`SELECT value FROM settings WHERE name = ${name}` ?? DEFAULTS[name];

export function remember<Name extends keyof Settings>(catalogue: Catalogue, name: Name, value: Settings[Name]): void {
  catalogue.run`INSERT OR REPLACE INTO settings VALUES (${name}, ${JSON.stringify(value)})`;
}
