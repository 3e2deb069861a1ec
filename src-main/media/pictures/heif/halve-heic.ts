import { bytesOf, startKernel } from '../../../system/kernel.ts';
import type { ByteSource } from '../../byte-source.ts';
import { heifItems } from '../../containers/heif-items.ts';
import { itemProperties, type Property } from '../../containers/heif-properties.ts';
import { area, type Size } from '../geometry.ts';
import { hevcReader, need, type Signal } from './hevc-headers.ts';
import type { HeicImage } from './libheif.ts';

type Reader = ReturnType<typeof hevcReader>;
type Settings = ReturnType<Reader>['settings'];

/** What kernels/hevc.ts exports. */
interface HevcKernel extends Record<keyof Settings | 'FREE' | 'SCALING', { value: number }> {
  decode: (data: number, end: number, planes: number) => number;
  paintHalf: (to: number, kr: number, kb: number, fullRange: boolean) => void;
}

const SPARE_BYTES = 32;
const BT_601 = [0.299, 0.114] as const;
/** The shares of red and of blue in Y, by the code points of ITU-T H.273. Viewers take 2, unspecified, as BT.601. */
const MATRICES: Record<number, readonly [number, number]> = {
  1: [0.2126, 0.0722],
  2: BT_601,
  5: BT_601,
  6: BT_601,
  9: [0.2627, 0.0593],
};

/** The image at half its size, from a decoder that is several times as fast as libheif's, but may throw `UnusualHevc`. */
export function halved(image: HeicImage, bytes: ByteSource): HeicImage | undefined {
  const properties = itemProperties(bytes, image.id);
  const stored = image.grid ?? sizeIn(properties);
  if (!stored || image.channels !== 3 || properties.some(({ type }) => type === 'clap')) return undefined;
  const tile = image.grid?.tile ?? stored;
  const kernel = startKernel<HevcKernel>('hevc');
  const items = heifItems(bytes);
  let last: { configuration: Buffer; read: Reader } | undefined;

  const withTile: HeicImage['withTile'] = (column, row, use) => {
    const id = image.tileId(column, row);
    const own = itemProperties(bytes, id);
    const [configuration, data] = [own.find(({ type }) => type === 'hvcC')?.content, items.get(id)?.()];
    need(configuration && data);
    if (!last?.configuration.equals(configuration)) last = { configuration, read: hevcReader(configuration) };
    const hevc = last.read(data);
    const signal = signalIn(own) ?? signalIn(properties) ?? hevc.signal;
    const matrix = signal && MATRICES[signal.matrix];
    need(matrix && hevc.shown.width === tile.width && hevc.shown.height === tile.height);

    const { settings } = hevc;
    for (const [name, value] of Object.entries(settings)) kernel[name as keyof Settings].value = Number(value);
    const end = kernel.FREE.value + hevc.data.length;
    const planes = end + SPARE_BYTES;
    const rgb = planes + 1.5 * area(settings) + SPARE_BYTES;
    const heap = bytesOf(kernel.memory, rgb + 0.75 * area(settings) + SPARE_BYTES);
    heap.set(hevc.data, kernel.FREE.value);
    heap.set(hevc.scaling, kernel.SCALING.value);
    need(kernel.decode(kernel.FREE.value, end, planes));
    kernel.paintHalf(rgb, ...matrix, signal.fullRange);
    use({ data: heap.subarray(rgb), ...half(tile), channels: 3 }, 1.5 * settings.width);
  };
  return { ...image, grid: { ...half(stored), tile: half(tile) }, withTile };
}

const half = ({ width, height }: Size): Size => ({ width: Math.ceil(width / 2), height: Math.ceil(height / 2) });

function sizeIn(properties: Property[]): Size | undefined {
  const content = properties.find(({ type }) => type === 'ispe')?.content;
  return content && { width: content.readUInt32BE(4), height: content.readUInt32BE(8) };
}

function signalIn(properties: Property[]): Signal | undefined {
  const codes = properties.find(({ type, content }) => type === 'colr' && content.toString('latin1', 0, 4) === 'nclx');
  return codes && { matrix: codes.content.readUInt16BE(8), fullRange: codes.content.readUInt8(10) >= 0x80 };
}
