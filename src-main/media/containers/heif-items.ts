import { type ByteSource, partOf } from '../byte-source.ts';
import { contentOf, findBox, type Span } from './boxes.ts';

const MOST_EXTENTS = 64;

/** By id, a way to read each item of a HEIF or AVIF file, cut at `most` bytes. */
export function heifItems(bytes: ByteSource): Map<number, (most?: number) => Buffer> {
  const [iloc, idat] = [findBox(bytes, 'meta', 'iloc'), findBox(bytes, 'meta', 'idat')];
  const locations = iloc ? [...itemLocations(contentOf(bytes, iloc))] : [];
  return new Map(
    locations.map(({ id, inline, extents }) => {
      const source = inline && idat ? partOf(bytes, idat.start, idat.end) : bytes;
      const read = (most = bytes.size) =>
        Buffer.concat(extents.map((extent) => contentOf(source, extent, Math.floor(most / extents.length))));
      return [id, read];
    }),
  );
}

/** ISO 14496-12's item location box. An `inline` item lies in `idat`, and its extents count from there. */
function* itemLocations(iloc: Buffer): Generator<{ id: number; inline: boolean; extents: Span[] }> {
  let at = 6;
  const next = (size: number): number => {
    if (size > 4) return next(size - 4) * 2 ** 32 + next(4);
    return size && iloc.readUIntBE((at += size) - size, size);
  };
  const [version, sizes] = [iloc.readUInt8(0), iloc.readUInt16BE(4)];
  const sizeAt = (shift: number) => (sizes >> shift) & 15;
  const idBytes = version < 2 ? 2 : 4;
  for (let left = next(idBytes); left > 0; left--) {
    const id = next(idBytes);
    const inline = version > 0 && (next(2) & 15) === 1;
    next(2); // The data reference.
    const [base, length] = [next(sizeAt(4)), next(2)];
    if (length > MOST_EXTENTS) return;
    const extents = Array.from({ length }, () => {
      if (version > 0) next(sizeAt(0)); // The extent's index.
      const start = base + next(sizeAt(12));
      return { start, end: start + next(sizeAt(8)) };
    });
    yield { id, inline, extents };
  }
}
