import type { Position } from './metadata.ts';
import { oneLine } from './written-text.ts';

export const positive = (value: number | undefined): number | undefined =>
  value && value > 0 && Number.isFinite(value) ? value : undefined;

/** A device with no fix writes 0, 0. */
export const positionAt = (lat = NaN, lon = NaN): Position | undefined =>
  Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && (lat || lon) ? { lat, lon } : undefined;

/** From degrees, minutes and seconds, and N, S, E or W. */
export function coordinate([degrees = NaN, minutes, seconds]: number[], hemisphere = ''): number {
  const size = Math.abs(degrees) + (minutes || 0) / 60 + (seconds || 0) / 3600;
  return /^[SW]/i.test(hemisphere) || degrees < 0 ? -size : size;
}

/** Windows also keeps a rating as a percentage: 1, 25, 50, 75 or 99. */
export function ratingOf(stars = NaN, percent = NaN): number | undefined {
  if (stars >= -1 && stars <= 5) return stars < 0 ? -1 : Math.round(stars);
  return percent > 0 && percent <= 100 ? Math.round(percent / 25) + 1 : undefined;
}

/** From the smallest part to the largest. */
export const placeName = (parts: (string | undefined)[]): string | undefined =>
  [...new Set(parts.map(oneLine))].filter(Boolean).join(', ') || undefined;

const COMPANY_WORDS =
  /,? (corp(oration)?|co|company|ltd|inc|imaging|optical|techwin|electronics?|computer|camera|ag)\b.*/i;

/** "NIKON CORPORATION" and "NIKON D70" make "NIKON D70"; "Apple" and "iPhone 7" make "Apple iPhone 7". */
export function cameraName(writtenMake: string | undefined, writtenModel: string | undefined): string | undefined {
  const [make, model] = [oneLine(writtenMake)?.replace(COMPANY_WORDS, ''), oneLine(writtenModel)];
  if (!make || !model) return model ?? make;
  const modelWords = model.toLowerCase().split(/\W+/);
  const named = modelWords[0] === 'pentax' || make.split(' ').some((word) => modelWords.includes(word.toLowerCase()));
  return named ? model : `${make} ${model}`;
}

/** A camera that cannot tell its lens writes dashes or zeros. */
export const lensName = (written: string | undefined): string | undefined =>
  /^([-0.\s]|mm|f\/?)*$|^unknown/i.test(written ?? '') ? undefined : oneLine(written);
