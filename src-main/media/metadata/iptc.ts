import { captureTime } from './capture-time.ts';
import { placeName } from './field-values.ts';
import type { Statement } from './statement.ts';
import { decodeUnlabelled } from './written-text.ts';

/** A data set's record and number, as one 16-bit number. */
const SET = {
  characterSet: 0x15a,
  objectName: 0x205,
  keywords: 0x219,
  dateCreated: 0x237,
  timeCreated: 0x23c,
  city: 0x25a,
  sublocation: 0x25c,
  state: 0x25f,
  country: 0x265,
  headline: 0x269,
  caption: 0x278,
};
const DATA_SET_MARK = 0x1c;

/** By the last two characters of the ISO 2022 escape that names them. */
const CHARACTER_SETS = new Map([
  ['%G', 'utf-8'],
  ['-B', 'iso-8859-2'],
  ['-L', 'iso-8859-5'],
  ['-G', 'iso-8859-6'],
  ['-F', 'iso-8859-7'],
  ['-H', 'iso-8859-8'],
  ['-M', 'iso-8859-9'],
]);

/** Reads IPTC's Information Interchange Model. */
export function readIptc(bytes: Buffer): Statement {
  const sets = Map.groupBy(dataSets(bytes), ({ id }) => id);
  const label = CHARACTER_SETS.get(sets.get(SET.characterSet)?.[0]?.value.toString('latin1').slice(-2) ?? '');
  // Streaming leaves out a last character that a field's fixed length has cut in two.
  const decode = (value: Buffer) =>
    label ? new TextDecoder(label).decode(value, { stream: true }) : decodeUnlabelled(value);
  const all = (id: number) => sets.get(id)?.map(({ value }) => decode(value)) ?? [];
  const text = (id: number) => all(id)[0];

  const date = text(SET.dateCreated)?.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const time = text(SET.timeCreated)?.replace(/^(\d\d)(\d\d)(\d\d)/, '$1:$2:$3');
  return {
    fields: { place: placeName([SET.sublocation, SET.city, SET.state, SET.country].map(text)) },
    titles: [text(SET.objectName), text(SET.headline)],
    descriptions: [text(SET.caption)],
    keywords: all(SET.keywords).map((keyword) => [keyword]),
    taken: captureTime(`${date}T${time}`) ?? captureTime(date?.replace(/(-00)+$/, '')),
  };
}

function* dataSets(bytes: Buffer): Generator<{ id: number; value: Buffer }> {
  for (let at = 0; at + 5 <= bytes.length && bytes[at] === DATA_SET_MARK;) {
    const stated = bytes.readUInt16BE(at + 3);
    // With its top bit set, the length says only how many bytes hold the real one.
    const start = at + 5 + (stated & 0x8000 ? stated & 0x7fff : 0);
    const length = stated & 0x8000 ? bytes.subarray(at + 5, start).reduce((sum, byte) => sum * 256 + byte, 0) : stated;
    yield { id: bytes.readUInt16BE(at + 1), value: bytes.subarray(start, start + length) };
    at = start + length;
  }
}
