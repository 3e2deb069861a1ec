import type { ByteSource } from '../../byte-source.ts';
import { inColour } from '../colour.ts';
import type { Demand } from '../geometry.ts';
import { fromFile, resized } from '../pixels.ts';
import { decodeEighth } from './decode-eighth.ts';
import { readPlainScan } from './plain-scan.ts';

/** From this factor on sharp too decodes at an eighth, so a picture has the same pixels whichever of the two reads it. */
const LEAST_SHRINK = 9;

/** The quick way into a large JPEG of which little is wanted, where there is one. The image is shrunk, but not turned. */
export async function openEighth(bytes: ByteSource, demand: Demand) {
  const scan = readPlainScan(bytes);
  if (!scan) return undefined;
  const small = demand.shrink(scan);
  if (scan.width < LEAST_SHRINK * small.width || scan.height < LEAST_SHRINK * small.height) return undefined;
  const { icc, orientation } = await fromFile(bytes.read(0, scan.start)).metadata();
  const pixels = decodeEighth(bytes, scan);
  return pixels && { stored: scan, orientation, image: resized(await inColour(pixels, icc && { icc }), small) };
}
