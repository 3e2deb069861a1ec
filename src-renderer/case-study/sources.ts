import type { InferResponseType } from 'hono/client';
import { answer, engine, type Photo, thumbnailUrl } from '../engine.ts';
import { fileName } from '../wording.ts';

export type Run = InferResponseType<typeof engine.study.$get>['runs'][number];
export type Codes = Run['codes'][number];
export type Study = InferResponseType<typeof engine.study.$post>;
export type Hit = Study['hits'][number];

/** A picture to ask with. As a number, `example` is a photo's id, or in a run a query pair's position. */
export type Picture = Sample | { name: string; example: number[]; file: File };
type Sample = { name: string; example: number; url: string };
export type Query = { text: string } | { picture: Picture['example'] };

export const METHOD_NAMES: Record<Codes['method'], string> = {
  ucgkanh: 'UCGKANH',
  adversarial: 'Adversarial',
  itq: 'ITQ',
  lsh: 'LSH',
  exact: 'Exact',
};

const SAMPLES = 12;

export const runUrl = (run: Run, rest: string): string => `api/runs/${encodeURIComponent(run.id)}/${rest}`;

export const pictureUrl = (run: Run | undefined, { id, photo }: { id: number; photo?: Photo }): string =>
  run ? runUrl(run, `pictures/${id}`) : thumbnailUrl(photo!);

/** Positions spread evenly over a list. Each round gives those that follow the last round's. */
function spread(length: number, round: number): number[] {
  const count = Math.min(SAMPLES, length);
  return Array.from({ length: count }, (_, index) => (Math.floor((index * length) / count) + round) % length);
}

/** Some of the library's photos, or of a run's query pairs. */
export async function samplesOf(run: Run | undefined, round: number, options: { init: RequestInit }) {
  if (run) {
    const json = { run: run.id, positions: spread(run.queries, round).map((index) => index + 1) };
    return (await answer(engine.study.queries.$post({ json }, options))).map(({ position, pair, text }): Sample => ({
      name: `#${position} ${text}`,
      example: position,
      url: pictureUrl(run, { id: pair }),
    }));
  }
  const { ids } = await answer(engine.layout.$post({ json: {} }, options));
  const json = { photoIds: spread(ids.length, round).map((index) => ids[index]!) };
  return (await answer(engine.photos.$post({ json }, options))).map((photo): Sample => ({
    name: fileName(photo.path),
    example: photo.id,
    url: thumbnailUrl(photo),
  }));
}
