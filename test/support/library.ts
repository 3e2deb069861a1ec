import { join, relative } from 'node:path';
import sharp from 'sharp';
import { afterAll } from 'vitest';
import { addFolders } from '../../src-main/library/folders.ts';
import { updateLibrary } from '../../src-main/library/indexing/update-library.ts';
import { openLibrary } from '../../src-main/library/library.ts';
import { detailsOf } from '../../src-main/library/photo-details.ts';
import { thumbnailOfPhoto } from '../../src-main/library/photo-queries.ts';
import { problemsOf, summarise } from '../../src-main/library/summary.ts';
import { longs, pointerTo, tiffFile } from './containers.ts';
import { quietly, WatchedEncoder } from './engine.ts';
import { draw, folderOf, temporaryFolder } from './files.ts';

export const encoder = new WatchedEncoder();
afterAll(() => encoder[Symbol.asyncDispose]());

/** Indexes a new folder of these files. `index` does so again, and says what the library holds and what that cost. */
export async function indexed(files, { folder: given, home = temporaryFolder() } = {}) {
  const folder = given ?? (await folderOf(files));
  async function withLibrary(work) {
    using library = await openLibrary(home);
    return await work(library);
  }
  const index = ({ more = [], reader = encoder, ...options } = {}) =>
    withLibrary(async (library) => {
      const { catalogue, embeddings } = library;
      Object.assign(reader, { opened: [], embedded: [] });
      await addFolders(catalogue, more);
      await updateLibrary(library, reader, quietly, options);
      const photos = catalogue.column`SELECT id FROM photos`.map((id) => detailsOf(catalogue, id));
      const byName = (value) => Object.fromEntries(photos.map((photo) => [relative(folder, photo.path), value(photo)]));
      return {
        ...summarise(catalogue),
        ...problemsOf(catalogue),
        ids: byName(({ id }) => id),
        details: byName((photo) => photo),
        captionsOf: byName(({ captions }) => captions),
        hasThumbnails: photos.every(({ id }) => thumbnailOfPhoto(catalogue, id)?.length > 0),
        stored: [
          embeddings.image.table.ids.length,
          catalogue.value`SELECT count(*) FROM jpegs`,
          embeddings.text.table.ids.length,
        ],
        opened: reader.opened,
        embedded: reader.embedded,
      };
    });
  return { folder, home, index, withLibrary, first: await index({ more: [folder] }), at: (name) => join(folder, name) };
}

const degrees = (value) => `${Math.round(Math.abs(value) * 1e4)}/10000 0/1 0/1`;

/** A drawing as a camera would save it. The same subject and size give the same pixels, whatever the tags. */
export async function shoot(
  subject,
  { taken = '2019:07:04 18:30:05', model = 'D750', description, iso = 100, gps, ...size } = {},
) {
  const position = gps && {
    IFD3: {
      GPSLatitude: degrees(gps.lat),
      GPSLatitudeRef: gps.lat < 0 ? 'S' : 'N',
      GPSLongitude: degrees(gps.lon),
      GPSLongitudeRef: gps.lon < 0 ? 'W' : 'E',
    },
  };
  const tags = {
    IFD0: { Make: 'NIKON', Model: model, ...(description && { ImageDescription: description }) },
    IFD2: { DateTimeOriginal: taken, ISOSpeedRatings: String(iso) },
  };
  return sharp(await draw(subject, size))
    .withExif({ ...tags, ...position })
    .jpeg()
    .toBuffer();
}

/** The NEF of such a shot. Its preview differs a little from the camera's JPEG, as real ones do. */
export async function shootRaw(subject, { taken = '2019:07:04 18:30:05', model = 'D750' } = {}) {
  const [preview, readings] = [await draw(subject, { width: 640, height: 480 }), Buffer.alloc(640 * 480, 1)];
  const children = [
    { 0xfe: longs(1), 0x103: 6, 0x201: pointerTo(preview), 0x202: longs(preview.length) },
    {
      0xfe: longs(0),
      0x100: 640,
      0x101: 480,
      0x103: 34713,
      0x106: 32803,
      0x111: pointerTo(readings),
      0x117: longs(readings.length),
    },
  ];
  return tiffFile([{ 0xfe: longs(1), 0x10f: 'NIKON', 0x110: model, 0x14a: children, 0x8769: { 0x9003: taken } }]);
}

export const xmpOf = ({ rating = 0, keywords = [], description = '' }) => `
  <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="${rating}">
  <dc:subject><rdf:Bag>${keywords.map((keyword) => `<rdf:li>${keyword}</rdf:li>`).join('')}</rdf:Bag></dc:subject>
  <dc:description><rdf:Alt><rdf:li xml:lang="x-default">${description}</rdf:li></rdf:Alt></dc:description>
  </rdf:Description></rdf:RDF></x:xmpmeta>`;
