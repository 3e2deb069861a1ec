import { UserError } from '../../system/user-error.ts';
import {
  columnsOf,
  headerKeys,
  isCaptionHeader,
  mentionsPictures,
  namesAPicture,
  photoName,
} from './caption-columns.ts';
import { type Candidate, type CaptionRow, rowsOf } from './caption-text.ts';
import { jsonEntries, type JsonEntry } from './json-entries.ts';

type Fields = Record<string, unknown>;

/** A file with no caption in this many entries is about something else, as COCO's `instances` files are. */
const PATIENCE = 1_000;

/** JSON under a comment or a fence is still meant as JSON, and is refused as such. */
export const isJson = (start: string): boolean => /^(\s*(#|\/\/|```).*[\r\n]){0,9}\s*(\[\s*)?\{\s*"/.test(start);

/** The rows of JSON Lines, a JSON list, an object whose keys are photos, or a COCO file. */
export async function* jsonRows(file: Candidate): AsyncGenerator<CaptionRow> {
  /** By id: the file names of COCO's `images`. They may come after the captions, which then have to wait. */
  const images = new Map<string, string>();
  const waiting: CaptionRow[] = [];
  const named = (row: CaptionRow) => ({ ...row, name: images.get(row.name) ?? row.name });
  let [isTable, passed] = [false, 0];
  try {
    for await (const entry of jsonEntries(file)) {
      const rows = captionsOf(entry, file.declared);
      const { id, file_name: name } = isObject(entry.value) ? entry.value : {};
      if (entry.key === 'images' && isScalar(id) && isScalar(name)) images.set(String(id), String(name));
      else if (!rows && !isTable && !file.declared && ++passed > PATIENCE) return;
      if (!rows) continue;
      isTable = true;
      if (entry.key === 'annotations' && images.size === 0) waiting.push(...rows);
      else yield* rows.map(named);
    }
  } catch (error) {
    if (isTable || file.declared || /"caption"\s*:/i.test(file.start) || !(error instanceof UserError)) throw error;
  }
  if (!isTable && file.declared && mentionsPictures(file.start)) {
    throw new UserError(
      'It is not clear which key names the photo and which holds its caption. Call them "image" and "caption".',
    );
  }
  for (const row of waiting) yield named(row);
}

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isScalar = (value: unknown) => typeof value === 'string' || typeof value === 'number';

/** Undefined if the entry is not of the kind that has a photo and a caption. */
function captionsOf({ value, key, place }: JsonEntry, declared: boolean): CaptionRow[] | undefined {
  const own = isObject(value) ? value : { [declared ? 'caption' : 'value']: value };
  const fields = Object.entries(namesAPicture(key) ? { file: key, ...own } : own).filter(
    // Data sets keep lists of all kinds of remarks. Only those that they call captions or sentences are such.
    ([field, content]) => !Array.isArray(content) || /caption|sentence/i.test(field),
  );
  const keys = headerKeys(fields.map(([field]) => field));
  if (!keys.some(isCaptionHeader)) return undefined;
  const cells = fields.map(([, content]) => (isScalar(content) ? String(content) : ''));
  const columns = columnsOf(keys, (column) => namesAPicture(cells[column]), declared);
  if (!columns) return undefined;
  const name = photoName(cells[columns.nameColumn]!);
  const saysCaption = columns.captionColumns.some((column) => /caption|sentence/.test(keys[column]!));
  if (!declared && !saysCaption && !namesAPicture(name)) return undefined;
  const written = columns.captionColumns.flatMap((column) => textsOf(fields[column]![1]));
  return rowsOf(name, written, place);
}

/** Karpathy's splits of COCO and Flickr keep each sentence under `raw`. */
const textsOf = (content: unknown): string[] =>
  [content]
    .flat()
    .map((item) => (isObject(item) ? (item.raw ?? item.caption ?? item.text) : item))
    .filter(isScalar)
    .map(String);
