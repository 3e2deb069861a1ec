// Draws resources/icons/icon.svg in the formats that Linux, Windows and macOS want.
import { readFile, writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { packageFile } from '../src-main/system/package-file.ts';

const iconFile = (extension: string) => packageFile('resources', 'icons', `icon.${extension}`);
const svg = await readFile(iconFile('svg'));

/** `margin` is a share of the side. */
function png(side: number, margin = 0): Promise<Buffer> {
  const edge = Math.round(side * margin);
  return sharp(svg, { density: 72 * 16 })
    .resize(side - 2 * edge)
    .extend({ top: edge, bottom: edge, left: edge, right: edge, background: '#0000' })
    .png({ compressionLevel: 9 })
    .toBuffer();
}

/** A count, then 16 bytes about each picture, then the pictures. A side of 256 is written as 0. */
async function ico(sides: number[]): Promise<Buffer> {
  const pictures = await Promise.all(sides.map((side) => png(side)));
  const header = Buffer.alloc(6 + 16 * sides.length);
  header.set([0, 0, 1, 0, sides.length, 0]);
  let offset = header.length;
  for (const [index, { length }] of pictures.entries()) {
    const [at, side] = [6 + 16 * index, sides[index]! % 256];
    header.set([side, side, 0, 0, 1, 0, 32, 0], at);
    header.writeUInt32LE(length, at + 8);
    header.writeUInt32LE(offset, at + 12);
    offset += length;
  }
  return Buffer.concat([header, ...pictures]);
}

/** Four letters, and a length that counts them and itself. */
function chunk(type: string, ...content: Buffer[]): Buffer {
  const bytes = Buffer.concat([Buffer.from(type), Buffer.alloc(4), ...content]);
  bytes.writeUInt32BE(bytes.length, 4);
  return bytes;
}

/** In the Dock, an icon's body fills four fifths of its square. */
const MAC_MARGIN = 0.056;

async function icns(sidesByType: Record<string, number>): Promise<Buffer> {
  const chunks = Object.entries(sidesByType).map(async ([type, side]) => chunk(type, await png(side, MAC_MARGIN)));
  return chunk('icns', ...(await Promise.all(chunks)));
}

await writeFile(iconFile('png'), await png(512));
await writeFile(iconFile('ico'), await ico([16, 24, 32, 48, 64, 256]));
await writeFile(iconFile('icns'), await icns({ ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic09: 512, ic10: 1024 }));
