import { HevcBits } from './hevc-bits.ts';
import { DEFAULT_SCALING, NO_SCALING, readScaling } from './hevc-scaling.ts';

// The fields are those of ITU-T H.265, 7.3, in their order.

const UNIT = { idr: [19, 20], firstNotSlice: 32, sequence: 33, picture: 34 };
const [I_SLICE, CHROMA_420] = [2, 1];
const PROFILE_BITS = 88;
/** The limits of the standard's highest level, and four times its area. */
const [MOST_SIDE, MOST_PIXELS] = [16_888, 142_606_336];

/** How Y, Cb and Cr are made from R, G and B. `matrix` is a code point of ITU-T H.273. */
export interface Signal {
  matrix: number;
  fullRange: boolean;
}

/** The data is damaged, or uses something that kernels/hevc.ts lacks. */
export class UnusualHevc extends Error {}

export function need(condition: unknown): asserts condition {
  if (!condition) throw new UnusualHevc();
}

/** Reads an `hvcC` box (ISO 14496-15), and gives a reader of the items that it describes. A `RangeError` too means damage. */
export function hevcReader(configuration: Buffer) {
  const sets = new Map<number, Buffer>();
  for (let at = 23, lists = configuration.readUInt8(22); lists > 0; lists--) {
    const count = configuration.readUInt16BE(at + 1);
    at += 3;
    for (const unit of unitsIn(configuration.subarray(at), 2).take(count)) {
      need(!isSet(unit) || !sets.has(typeOf(unit)));
      sets.set(typeOf(unit), unit);
      at += 2 + unit.length;
    }
  }
  const bitsOf = (type: number) => new HevcBits(sets.get(type) ?? Buffer.alloc(0));
  const { shown, signal, offsets, scaling, ...sequence } = readSequence(bitsOf(UNIT.sequence));
  const picture = readPicture(bitsOf(UNIT.picture), sequence.log2Ctb);
  need(picture.settings.log2QpGroup >= sequence.log2LeastCb && (scaling || !picture.scaling));

  return (data: Buffer) => {
    const units = unitsIn(data, (configuration[21]! & 3) + 1);
    const [slice, other] = units.filter((unit) => typeOf(unit) < UNIT.firstNotSlice || isSet(unit));
    need(slice && !other && UNIT.idr.includes(typeOf(slice)));
    const bits = new HevcBits(slice);
    const settings = { ...sequence, ...picture.settings, ...readSlice(bits, picture, offsets) };
    return { settings, shown, signal, scaling: picture.scaling ?? scaling ?? NO_SCALING, data: bits.rest() };
  };
}

const typeOf = (unit: Buffer) => unit.readUInt8() >> 1;
const isSet = (unit: Buffer) => typeOf(unit) === UNIT.sequence || typeOf(unit) === UNIT.picture;

/** Each unit follows its length. */
function* unitsIn(bytes: Buffer, lengthBytes: number): Generator<Buffer> {
  for (let at = 0; at < bytes.length;) {
    const length = bytes.readUIntBE(at, lengthBytes);
    need((at += lengthBytes + length) <= bytes.length);
    yield bytes.subarray(at - length, at);
  }
}

function readSequence(bits: HevcBits) {
  bits.skip(4);
  const subLayers = bits.number(3);
  bits.skip(1 + PROFILE_BITS + 8);
  const present = Array.from({ length: subLayers && 8 }, () => bits.number(2)).slice(0, subLayers);
  for (const flags of present) bits.skip((flags >> 1) * PROFILE_BITS + (flags & 1) * 8);
  bits.skip(0, 1);
  need(bits.unsigned() === CHROMA_420);
  const [width, height] = [bits.unsigned(), bits.unsigned()];
  const [left, right = 0, top, bottom = 0] = bits.flag() ? Array.from({ length: 4 }, () => 2 * bits.unsigned()) : [];
  need(!left && !top && Math.max(width, height) <= MOST_SIDE && width * height <= MOST_PIXELS);
  need(bits.unsigned() === 0 && bits.unsigned() === 0); // Bits a sample, beyond 8.
  bits.skip(0, 1);
  bits.skip(0, 3 * (bits.flag() ? subLayers + 1 : 1));

  const log2LeastCb = 3 + bits.unsigned();
  const log2Ctb = log2LeastCb + bits.unsigned();
  const log2LeastTb = 2 + bits.unsigned();
  const log2MostTb = log2LeastTb + bits.unsigned();
  bits.skip(0, 1);
  const transformDepth = bits.unsigned();
  need(log2Ctb >= 4 && log2Ctb <= 6 && log2LeastTb < log2LeastCb && log2MostTb <= Math.min(5, log2Ctb));
  need([width, height].every((side) => side > 0 && side % 2 ** log2LeastCb === 0));
  const scaling = bits.flag() ? (bits.flag() ? readScaling(bits) : DEFAULT_SCALING) : undefined;
  bits.skip(1);
  const offsets = bits.flag();
  need(!bits.flag()); // PCM.
  skipReferences(bits);
  const strongSmoothing = bits.flag();
  const signal = bits.flag() ? readUsability(bits) : undefined;
  need(!bits.flag()); // Extensions.
  const sizes = { width, height, log2Ctb, log2LeastCb, log2LeastTb, log2MostTb, transformDepth };
  const shown = { width: width - right, height: height - bottom };
  return { ...sizes, scaling, strongSmoothing, offsets, signal, shown };
}

/** Which other pictures of a film one may refer to. */
function skipReferences(bits: HevcBits): void {
  for (let set = 0, sets = bits.unsigned(); set < sets; set++) {
    need(set === 0 || !bits.flag());
    for (let pictures = bits.unsigned() + bits.unsigned(); pictures > 0; pictures--) {
      bits.unsigned();
      bits.flag();
    }
  }
  need(!bits.flag());
  bits.skip(1);
}

/** E.2.1. */
function readUsability(bits: HevcBits): Signal | undefined {
  let signal: Signal | undefined;
  if (bits.flag() && bits.number(8) === 255) bits.skip(32); // The pixels' shape.
  if (bits.flag()) bits.skip(1); // Overscan.
  if (bits.flag()) signal = { fullRange: bits.number(4) % 2 === 1, matrix: bits.flag() ? bits.number(24) % 256 : 2 };
  if (bits.flag()) bits.skip(0, 2); // Where the colour samples lie.
  bits.skip(3);
  if (bits.flag()) bits.skip(0, 4); // A window to display.
  if (bits.flag()) {
    bits.skip(64); // Timing.
    if (bits.flag()) bits.skip(0, 1);
    need(!bits.flag());
  }
  if (bits.flag()) bits.skip(3, 5); // Restrictions.
  return signal;
}

function readPicture(bits: HevcBits, log2Ctb: number) {
  bits.skip(0, 2);
  bits.skip(1);
  const [outputFlag, extraBits, signHiding] = [bits.number(1), bits.number(3), bits.flag()];
  bits.skip(1, 2);
  const qp = 26 + bits.signed();
  bits.skip(1);
  const [transformSkip, qpDeltas] = [bits.flag(), bits.flag()];
  const log2QpGroup = log2Ctb - (qpDeltas ? bits.unsigned() : 0);
  const [cb, cr, slicesOffsetQps] = [bits.signed(), bits.signed(), bits.flag()];
  bits.skip(2);
  need(!bits.flag() && !bits.flag()); // Lossless units, and tiles.
  const [wavefront, filtersAcross, controlsDeblocking] = [bits.flag(), bits.flag(), bits.flag()];
  const slicesSetDeblocking = controlsDeblocking && bits.flag();
  const deblocked = !controlsDeblocking || readDeblocking(bits);
  const scaling = bits.flag() ? readScaling(bits) : undefined;
  bits.skip(1, 1);
  need(!bits.flag() && !bits.flag()); // Extensions.
  const settings = { signHiding, transformSkip, qpDeltas, log2QpGroup, wavefront };
  const filters = { filtersAcross, slicesSetDeblocking, deblocked };
  return { settings, scaling, outputFlag, extraBits, qp, cb, cr, slicesOffsetQps, ...filters };
}

function readDeblocking(bits: HevcBits): boolean {
  const enabled = !bits.flag();
  if (enabled) bits.skip(0, 2);
  return enabled;
}

function readSlice(bits: HevcBits, picture: ReturnType<typeof readPicture>, offsets: boolean) {
  need(bits.flag()); // It is the picture's first.
  bits.skip(1, 1);
  bits.skip(picture.extraBits);
  need(bits.unsigned() === I_SLICE);
  bits.skip(picture.outputFlag);
  const [lumaOffsets, chromaOffsets] = [offsets && bits.flag(), offsets && bits.flag()];
  const sliceQp = picture.qp + bits.signed();
  need(sliceQp >= 0 && sliceQp <= 51);
  const [cb, cr] = picture.slicesOffsetQps ? [bits.signed(), bits.signed()] : [0, 0];
  const deblocked = picture.slicesSetDeblocking && bits.flag() ? readDeblocking(bits) : picture.deblocked;
  if (picture.filtersAcross && (lumaOffsets || chromaOffsets || deblocked)) bits.skip(1);
  const rowStarts = picture.settings.wavefront ? bits.unsigned() : 0;
  if (rowStarts) bits.skip(rowStarts * (bits.unsigned() + 1));
  return { lumaOffsets, chromaOffsets, sliceQp, cbQpOffset: picture.cb + cb, crQpOffset: picture.cr + cr };
}
