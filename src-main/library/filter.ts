import type { Format } from '../media/pictures/formats.ts';

/** A condition on a photo. Texts match whole words, in any letter case and with or without accents. */
export type Filter =
  | { field: 'camera' | 'lens' | 'folder' | 'keyword' | 'place'; text: string }
  /** Both ends are included. */
  | { field: 'rating' | 'iso'; least?: number; most?: number }
  | { field: 'type'; formats: Format[] }
  | { field: 'orientation'; shape: 'landscape' | 'portrait' | 'square' | 'panorama' }
  /** Days on the camera's clock, as `2019-07-04`. `from` is included, and `before` is not. */
  | { field: 'taken'; from?: string; before?: string }
  /** Of any year, from 1 to 12. */
  | { field: 'month'; months: number[] };
