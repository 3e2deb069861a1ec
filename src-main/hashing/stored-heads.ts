import { type Matrix, matrixOf } from '../system/matrix.ts';
import type { Heads } from './hash-functions.ts';
import { type Head, mapHead } from './head.ts';
import { type Modality, perModality } from './modality.ts';

/** `data` is little-endian float32, in base64. */
type StoredMatrix = Omit<Matrix, 'data'> & { data: string };

export function headsToJson(heads: Heads): string {
  const store = ({ data, ...shape }: Matrix): StoredMatrix => ({
    ...shape,
    data: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString('base64'),
  });
  return JSON.stringify(perModality((modality) => mapHead(heads[modality], store)));
}

export function headsFromJson(json: string): Heads {
  const stored = JSON.parse(json) as Record<Modality, Head<StoredMatrix>>;
  const load = ({ data, columns }: StoredMatrix) => matrixOf(Buffer.from(data, 'base64'), columns);
  return perModality((modality) => mapHead(stored[modality], load));
}
