import type { Catalogue } from './catalogue.ts';
import { TRAIT_PAGE } from './schema.ts';
import { allocateTraits, readTraitPage, TRAIT_NAMES, type Traits } from './trait-pages.ts';

const noteChange = (name: string, event: string, row?: string) => `
  CREATE TEMP TRIGGER ${name} AFTER ${event} BEGIN
    UPDATE revision SET number = number + 1;
    ${row ? `INSERT INTO changed_pages VALUES (${row}.photo_id / ${TRAIT_PAGE}) ON CONFLICT DO NOTHING;` : ''}
  END;`;

const TRACKING = `
  CREATE TEMP TABLE revision AS SELECT 0 AS number;
  CREATE TEMP TABLE changed_pages (page INTEGER PRIMARY KEY);
  INSERT INTO changed_pages SELECT page FROM trait_pages;
  ${noteChange('added', 'INSERT ON traits', 'new')}
  ${noteChange('removed', 'DELETE ON traits', 'old')}
  ${noteChange('unplugged', 'UPDATE OF offline ON photos')}
  ${noteChange('gathered', 'INSERT ON collected')}
  ${noteChange('dropped', 'DELETE ON collected')}
`;

/** What filters and sorting need of every photo, in memory: 31 bytes each. It is loaded when first asked for. */
export class PhotoTraits {
  readonly #catalogue: Catalogue;
  #traits = allocateTraits(0);
  readonly #derived = new Map<unknown, unknown>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
    catalogue.execute(TRACKING);
  }

  /** Changes whenever a list of photos may have. */
  get revision(): number {
    return this.#catalogue.value<number>`SELECT number FROM revision`!;
  }

  current(): Traits {
    const pages = this.#catalogue.column<number>`DELETE FROM changed_pages RETURNING page`;
    if (pages.length === 0) return this.#traits;
    this.#derived.clear();
    this.#growTo(TRAIT_PAGE * (pages.reduce((a, b) => Math.max(a, b)) + 1));
    for (const page of pages) readTraitPage(this.#catalogue, page, this.#traits);
    return this.#traits;
  }

  /** What a function makes of the columns. It is kept until they change. */
  derived<Result>(derive: (traits: Traits) => Result): Result {
    const traits = this.current();
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(traits));
    return this.#derived.get(derive) as Result;
  }

  #growTo(size: number) {
    if (size <= this.#traits.picture.length) return;
    const grown = allocateTraits(size);
    for (const name of TRAIT_NAMES) grown[name].set(this.#traits[name]);
    this.#traits = grown;
  }
}
