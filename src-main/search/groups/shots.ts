import { setImmediate } from 'node:timers/promises';
import type { Catalogue } from '../../library/catalogue.ts';
import { chunks } from '../../system/matrix.ts';

const AT_ONCE = 2_048;

/** Columns, in the order of the pictures that were asked for. */
export interface Shots {
  /** The capture time on the camera's clock. Zero where there is none, or only a day. */
  second: Float64Array;
  /** Its fraction, or zero. */
  subsecond: Float32Array;
  /** The same number for the same camera. */
  camera: Int32Array;
}

/** From the files' own metadata: a sidecar's date may be that of an upload. */
export async function shotsOf(catalogue: Catalogue, pictureIds: number[]): Promise<Shots> {
  const { length } = pictureIds;
  const shots = {
    second: new Float64Array(length),
    subsecond: new Float32Array(length),
    camera: new Int32Array(length),
  };
  const cameras = new Map<string | null, number>();
  for (const [index, chunk] of chunks(pictureIds, AT_ONCE).entries()) {
    if (index > 0) await setImmediate();
    const dated = catalogue.json<[row: number, second: number, subsecond: number | null, camera: string | null][]>`
      SELECT json_group_array(json_array(row, second, subsecond, camera)) FROM (
        SELECT wanted.key AS row, unixepoch(substr(metadata ->> 'takenAt', 1, 19)) AS second,
          metadata ->> 'subsecond' AS subsecond, metadata ->> 'camera' AS camera
        FROM json_each(${JSON.stringify(chunk)}) AS wanted CROSS JOIN photos ON picture_id = wanted.value)
      WHERE second % 86400`;
    for (const [row, second, subsecond, camera] of dated) {
      if (!cameras.has(camera)) cameras.set(camera, cameras.size);
      shots.second[index * AT_ONCE + row] = second;
      shots.subsecond[index * AT_ONCE + row] = subsecond ?? 0;
      shots.camera[index * AT_ONCE + row] = cameras.get(camera)!;
    }
  }
  return shots;
}

/** A copy keeps its original's capture time, or has none. */
export const mayBeCopies = ({ second, subsecond }: Shots, a: number, b: number): boolean =>
  agree(second[a]!, second[b]!) && agree(subsecond[a]!, subsecond[b]!);

const agree = (a: number, b: number) => !a || !b || a === b;
