// The catalogue's table of traits has a row for each photo. Reading a million rows takes over a second, so it is also
// kept as pages of packed columns. A change to a row empties its page.
import type { Catalogue } from './catalogue.ts';
import { TRAIT_PAGE } from './schema.ts';

export const allocateTraits = (size: number) => ({
  /** Zero where there is no such photo. */
  picture: new Int32Array(size),
  /** For a RAW, the photo that stands for it. */
  twin: new Int32Array(size),
  moment: new Float64Array(size),
  /** From 1 to 12, and zero where the photo has no date. */
  month: new Uint8Array(size),
  aspect: new Int32Array(size),
  format: new Uint8Array(size),
  rating: new Int8Array(size),
  iso: new Int32Array(size),
  hemisphere: new Int8Array(size),
});

/** Columns by photo id. */
export type Traits = ReturnType<typeof allocateTraits>;

export const TRAIT_NAMES = Object.keys(allocateTraits(0)) as (keyof Traits)[];

export function readTraitPage(catalogue: Catalogue, page: number, into: Traits): void {
  const packed =
    catalogue.value<Uint8Array | null>`SELECT columns FROM trait_pages WHERE page = ${page}` ?? pack(catalogue, page);
  let at = 0;
  for (const name of TRAIT_NAMES) {
    const size = TRAIT_PAGE * into[name].BYTES_PER_ELEMENT;
    new Uint8Array(into[name].buffer).set(packed.subarray(at, (at += size)), page * size);
  }
}

/** Packs one of the pages that are empty, and says whether there was one. */
export function packTraitPage(catalogue: Catalogue): boolean {
  const page = catalogue.value<number>`SELECT page FROM trait_pages WHERE columns ISNULL LIMIT 1`;
  if (page !== undefined) catalogue.run`UPDATE trait_pages SET columns = ${pack(catalogue, page)} WHERE page = ${page}`;
  return page !== undefined;
}

function pack(catalogue: Catalogue, page: number): Uint8Array {
  const first = page * TRAIT_PAGE;
  const row = catalogue.get<Record<keyof Traits | 'ids', string>>`
    SELECT json_group_array(photo_id) AS ids, json_group_array(picture) AS picture, json_group_array(twin) AS twin,
      json_group_array(moment) AS moment, json_group_array(aspect) AS aspect, json_group_array(format) AS format,
      json_group_array(iif(dated, strftime('%m', moment / 1000.0, 'unixepoch') + 0, 0)) AS month,
      json_group_array(rating) AS rating, json_group_array(iso) AS iso, json_group_array(hemisphere) AS hemisphere
    FROM traits WHERE photo_id >= ${first} AND photo_id < ${first + TRAIT_PAGE}`!;
  const [ids, columns] = [JSON.parse(row.ids) as number[], allocateTraits(TRAIT_PAGE)];
  for (const name of TRAIT_NAMES)
    (JSON.parse(row[name]) as number[]).forEach((value, index) => (columns[name][ids[index]! - first] = value));
  return Buffer.concat(TRAIT_NAMES.map((name) => new Uint8Array(columns[name].buffer)));
}
