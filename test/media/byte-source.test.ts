import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openBytes } from '../../src-main/media/byte-source.ts';
import { examineFile } from '../../src-main/media/examine-file.ts';
import { decodePicture } from '../../src-main/media/pictures/decode-picture.ts';
import { temporaryFolder, write } from '../support/files.ts';
import { plain } from '../support/pictures.ts';

test('any run of reads gives what the file holds', () => {
  const content = Buffer.from(Array.from({ length: 150_001 }, (_, at) => at % 251));
  const path = write(join(temporaryFolder(), 'file'), content);
  const read = fc.tuple(fc.nat(160_000), fc.oneof(fc.nat(9_000), fc.nat(160_000)));
  const agrees = fc.property(fc.array(read), (reads) => {
    using bytes = openBytes(path);
    return reads.every(([at, length]) => bytes.read(at, length).equals(content.subarray(at, at + length)));
  });
  fc.assert(agrees, { seed: 1 });
});

test.for([300, 3000])(
  'a JPEG of %i pixels a side is read once, for both its metadata and its picture',
  async (side) => {
    const jpeg = await plain('#c86e32', side, side)
      .withExif({ IFD0: { Model: 'Box' } })
      .jpeg()
      .toBuffer();
    const path = write(join(temporaryFolder(), 'a.jpg'), jpeg);
    await examineFile(path, decodePicture);
    const reads = vi.spyOn(fs, 'readSync');
    syncBuiltinESMExports();
    onTestFinished(() => (reads.mockRestore(), syncBuiltinESMExports()));
    expect(await examineFile(path, decodePicture)).toMatchObject({
      metadata: { camera: 'Box' },
      picture: { width: side },
    });
    expect(reads.mock.results.reduce((sum, { value }) => sum + value, 0)).toBe(jpeg.length);
  },
);
