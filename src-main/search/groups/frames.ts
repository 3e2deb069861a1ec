import { stemOf } from '../../media/file-kinds.ts';
import type { Metadata } from '../../media/metadata/metadata.ts';
import { clockOf } from '../../media/metadata/capture-time.ts';
import type { Format } from '../../media/pictures/formats.ts';

/** The file's own metadata: a sidecar's date may be that of an upload. */
export interface Frame extends Pick<Metadata, 'takenAt' | 'subsecond'> {
  path: string;
  pictureId: number;
  width: number;
  height: number;
  format: Format;
}

const differ = <Value>(a: Value | undefined, b: Value | undefined) => a !== undefined && b !== undefined && a !== b;

/** Whether two files are known to be different presses of the shutter, however alike they look. */
export function areOtherFrames(a: Frame, b: Frame): boolean {
  const isSameSize = a.pictureId !== b.pictureId && a.width === b.width && a.height === b.height;
  // PNG loses nothing, so two screenshots that differ at all differ in what they show.
  if (isSameSize && a.format === 'png' && b.format === 'png') return true;
  if (!a.takenAt || !b.takenAt) return false;
  if (clockOf(a.takenAt) !== clockOf(b.takenAt) || differ(a.subsecond, b.subsecond)) return true;
  // Some cameras give a burst one time, and only the files' numbers tell its frames apart.
  return isSameSize && areNumberedApart(a, b);
}

/** `DSC_0041` and `DSC_0042`, but not `DSC_0041` and `DSC_0041 (2)`. */
function areNumberedApart(a: Frame, b: Frame): boolean {
  const [first, second] = [stemOf(a.path), stemOf(b.path)];
  return first !== second && first.replace(/\d+/g, '0') === second.replace(/\d+/g, '0');
}
