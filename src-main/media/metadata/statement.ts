import type { CaptureTime } from './capture-time.ts';
import type { Metadata } from './metadata.ts';

/** What one block says, before the blocks of a file are weighed against each other. */
export interface Statement {
  /** Those that need no weighing. */
  fields: Metadata;
  /** The best first. They may be boilerplate. */
  titles: (string | undefined)[];
  descriptions: (string | undefined)[];
  keywords: string[][];
  /** When the shutter was pressed. */
  taken?: CaptureTime;
  /** When the file was first made, which for a scan or an export is later. */
  created?: CaptureTime;
  /** The satellites' time, in milliseconds since 1970. */
  gpsTime?: number;
  /** Make and model, as written. */
  device?: string;
}
