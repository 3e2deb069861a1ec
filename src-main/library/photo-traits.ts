import type { Catalogue } from './catalogue.ts';

const allocate = (size: number) => ({
  /** Zero where there is no such photo. */
  picture: new Int32Array(size),
  /** For a RAW, the photo that stands for it. */
  twin: new Int32Array(size),
  moment: new Float64Array(size),
  dated: new Uint8Array(size),
  aspect: new Int32Array(size),
  format: new Uint8Array(size),
  rating: new Int8Array(size),
  iso: new Int32Array(size),
  hemisphere: new Int8Array(size),
});

/** The catalogue's table of traits, as columns by photo id. */
export type Traits = ReturnType<typeof allocate>;

const NAMES = Object.keys(allocate(0)) as (keyof Traits)[];

/** The columns are brought up to date a page of ids at a time. */
const PAGE = 1_024;

const noteChange = (name: string, event: string, row?: string) => `
  CREATE TEMP TRIGGER ${name} AFTER ${event} BEGIN
    UPDATE revision SET number = number + 1;
    ${row ? `INSERT INTO changed_pages VALUES (${row}.photo_id / ${PAGE}) ON CONFLICT DO NOTHING;` : ''}
  END;`;

const TRACKING = `
  PRAGMA temp_store = MEMORY;
  CREATE TEMP TABLE revision AS SELECT 0 AS number;
  CREATE TEMP TABLE changed_pages (page INTEGER PRIMARY KEY);
  INSERT INTO changed_pages WITH RECURSIVE pages (page) AS
    (SELECT 0 UNION ALL SELECT page + 1 FROM pages WHERE page < (SELECT max(photo_id) / ${PAGE} FROM traits))
    SELECT page FROM pages;
  ${noteChange('added', 'INSERT ON traits', 'new')}
  ${noteChange('removed', 'DELETE ON traits', 'old')}
  ${noteChange('unplugged', 'UPDATE OF offline ON photos')}
  ${noteChange('gathered', 'INSERT ON collected')}
  ${noteChange('dropped', 'DELETE ON collected')}
`;

/** What filters and sorting need of every photo, in memory: 31 bytes each. It is loaded when first asked for. */
export class PhotoTraits {
  readonly #catalogue: Catalogue;
  #traits = allocate(0);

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
    if (pages.length > 0) this.#growTo(PAGE * (pages.reduce((a, b) => Math.max(a, b)) + 1));
    for (const page of pages) this.#load(page * PAGE);
    return this.#traits;
  }

  #growTo(size: number) {
    if (size <= this.#traits.picture.length) return;
    const grown = allocate(size);
    for (const name of NAMES) grown[name].set(this.#traits[name]);
    this.#traits = grown;
  }

  #load(first: number) {
    const row = this.#catalogue.get<Record<keyof Traits | 'ids', string>>`
      SELECT json_group_array(photo_id) AS ids, json_group_array(picture) AS picture, json_group_array(twin) AS twin,
        json_group_array(moment) AS moment, json_group_array(dated) AS dated, json_group_array(aspect) AS aspect,
        json_group_array(format) AS format, json_group_array(rating) AS rating, json_group_array(iso) AS iso,
        json_group_array(hemisphere) AS hemisphere
      FROM traits WHERE photo_id >= ${first} AND photo_id < ${first + PAGE}`!;
    const ids = JSON.parse(row.ids) as number[];
    for (const name of NAMES) {
      const column = this.#traits[name].fill(0, first, first + PAGE);
      (JSON.parse(row[name]) as number[]).forEach((value, index) => (column[ids[index]!] = value));
    }
  }
}
