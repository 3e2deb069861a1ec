import { LIMITS } from '../../../system/limits.ts';
import { UserError } from '../../../system/user-error.ts';
import { type ByteSource, partOf } from '../../byte-source.ts';
import { jpegFrameSize } from '../../containers/jpeg-frame.ts';
import { isSystemError } from '../failures.ts';
import type { Format } from '../formats.ts';
import {
  area,
  choosePreview,
  type Demand,
  isPortrait,
  isSideways,
  isTurned,
  longSide,
  type Opened,
  type Size,
  turnUpright,
  UNKNOWN_SIZE,
  uprightSize,
} from '../geometry.ts';
import { openEighth } from '../jpeg/open-eighth.ts';
import { fromFile, fromPixels, resized, tooManyPixels, toPixels } from '../pixels.ts';
import { developRaw } from './develop-raw.ts';
import { type RawLayout, readRawLayout } from './raw-layout.ts';

/** Anything smaller is an icon, and no picture to search by. */
const LEAST_PREVIEW_SIDE = 64;
/** No camera packs its readings nearly this tightly, so a file with less has had them taken out. */
const MOST_PIXELS_A_BYTE = 100;

type Preview = Size & { jpeg: ByteSource };

/** Opens a RAW by the first way that works: a preview that is large enough, its sensor's readings, any other preview. */
export async function openRaw(bytes: ByteSource, format: Format, demand: Demand): Promise<Opened> {
  const layout = readRawLayout(bytes, format);
  if (layout.size && area(layout.size) > LIMITS.picturePixels) throw tooManyPixels(LIMITS.picturePixels);
  const previews = previewsIn(bytes, layout);
  // A preview is never larger than its picture, whatever the headers say of margins and oblong pixels.
  const [largest] = previews;
  const size = largest && area(largest) > area(layout.size ?? { width: 0, height: 0 }) ? largest : layout.size;
  const hollow = layout.size && area(layout.size) > bytes.size * MOST_PIXELS_A_BYTE;

  const show = (preview: Preview) => () => openPreview(preview, { ...layout, size }, demand);
  const develop = async () => {
    const opened = await developRaw(bytes.read(0, bytes.size), demand);
    return layout.size && size ? { ...opened, size: lyingLike(opened.size, size) } : opened;
  };
  const best = choosePreview(previews, (layout.size && size) ?? UNKNOWN_SIZE, demand);
  const others = previews.filter((preview) => preview !== best);
  const ways = [...(best ? [show(best)] : []), ...(hollow ? [] : [develop]), ...others.map(show)];

  let failure: unknown;
  for (const way of ways) {
    try {
      return await way();
    } catch (error) {
      if (isSystemError(error)) throw error;
      failure ??= error;
    }
  }
  throw ways.length
    ? failure
    : new UserError('This RAW file holds no picture: its sensor data and previews are missing.');
}

/** Largest first. */
const previewsIn = (bytes: ByteSource, { spans }: RawLayout): Preview[] =>
  spans
    .flatMap(({ start, end }) => {
      const jpeg = partOf(bytes, start, end);
      const size = start > 0 && end <= bytes.size && jpegFrameSize(jpeg);
      return size && longSide(size) >= LEAST_PREVIEW_SIDE ? { ...size, jpeg } : [];
    })
    .sort((a, b) => area(b) - area(a));

const lyingLike = (model: Size, { width, height }: Size): Size =>
  isPortrait(model) === height > width ? { width, height } : { width: height, height: width };

// The preview is decoded here, so that a damaged one leaves room for the next way.
async function openPreview(preview: Preview, raw: RawLayout, demand: Demand): Promise<Opened> {
  const { image, orientation: own } = (await openEighth(preview.jpeg, demand)) ?? (await openWhole(preview, demand));
  const stored = raw.size ?? preview;
  const turnedAlready = isSideways(raw.orientation) && isPortrait(preview) && !isPortrait(stored);
  const orientation = isTurned(raw.orientation) && !turnedAlready ? raw.orientation : own;
  return {
    size: uprightSize(stored, turnedAlready ? raw.orientation : orientation),
    decoded: uprightSize(preview, orientation),
    image: fromPixels(await toPixels(turnUpright(image, orientation))),
  };
}

async function openWhole({ jpeg, ...size }: Preview, demand: Demand) {
  const image = fromFile(jpeg.read(0, jpeg.size));
  return { orientation: (await image.metadata()).orientation, image: resized(image, demand.shrink(size)) };
}
