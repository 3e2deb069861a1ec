import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Encoder } from '../encoders/encoder.ts';
import { caseStudies, type Extractor, studiedRows } from '../lab/case-study.ts';
import { FeatureExtractor } from '../lab/features.ts';
import { SavedRun } from '../lab/saved-run.ts';
import { featureCacheFolder } from '../system/default-folders.ts';
import { UNWATCHED } from '../system/progress.ts';
import { UserError } from '../system/user-error.ts';
import type { Study, StudyRequest } from './library-study.ts';

const THUMBNAIL_SIDE = 320;

/** The evaluation runs that a library keeps. A run's id is its folder's name, and no other name reaches the disk. */
export class Evaluations {
  readonly #folder: string;
  readonly #model: string;
  readonly #encoder: Encoder;
  /** The run last opened, whose split has been read. */
  #last?: { version: string; run: SavedRun };

  constructor(library: string, model: string, encoder: Encoder) {
    this.#folder = join(library, 'evaluations');
    this.#model = model;
    this.#encoder = encoder;
  }

  /** Newest first. A folder with no results, as of a run that has just begun, is left out. */
  async list() {
    const runs = await Promise.allSettled((await this.#ids()).map((id) => this.#summary(id)));
    return runs.flatMap((run) => (run.status === 'fulfilled' ? run.value : [])).sort((a, b) => b.madeAt - a.madeAt);
  }

  async #summary(id: string) {
    const run = new SavedRun(join(this.#folder, id));
    const results = await run.readResults();
    return {
      id,
      dataset: results.dataset.name,
      madeAt: (await stat(join(run.folder, 'split.json'))).mtimeMs,
      codes: studiedRows(results).map(({ method, bits }) => ({ method, bits: bits! })),
      encodesText: results.encodesText,
      queries: results.split.query,
      database: results.split.database,
    };
  }

  /** The query pairs at these positions, which count from 1 as `#N` does. */
  async queries(id: string, positions: number[]) {
    const { query } = await (await this.#open(id)).readSplit();
    return positions.flatMap((position) => {
      const item = query[position - 1];
      return item ? { position, pair: item.pair, text: item.text ?? item.labels.join(', ') } : [];
    });
  }

  /** A picture that is a number is a query pair's position. */
  async study(id: string, { method, bits, rank, query }: StudyRequest, signal: AbortSignal): Promise<Study> {
    const run = await this.#open(id);
    const asked = 'text' in query ? query.text : query.picture;
    const name = typeof asked === 'number' ? `#${asked}` : typeof asked === 'string' ? asked : 'a picture';
    // As float16, since the run's own features were.
    const embed = async () =>
      new Float32Array(new Float16Array(Array.isArray(asked) ? asked : await this.#encoder.embedText(name)));

    const folders = { models: dirname(this.#model), cache: featureCacheFolder() };
    await using extractor = rank === 'exact' ? new FeatureExtractor(folders, UNWATCHED) : undefined;
    const exactBy = extractor && stoppedBy(signal, extractor);
    const modality = 'text' in query ? 'text' : 'image';
    const [study] = await caseStudies(run, { queries: [name], method, bits, modality, exactBy }, embed);
    const hits = study!.results.map(({ pair, text, labels, code, distance, relevant }) => ({
      id: pair,
      text: text ?? `Pair ${pair + 1}: ${labels.join(', ')}`,
      code,
      distance,
      relevant,
    }));
    return { code: study!.code, hits };
  }

  /** There is none if the data set has no pictures, or has been moved. */
  async thumbnail(id: string, pair: number): Promise<Uint8Array | undefined> {
    const { query, database } = await (await this.#open(id)).readSplit();
    const isIt = (item: { pair: number }) => item.pair === pair;
    const path = (query.find(isIt) ?? database.find(isIt))?.path;
    return path === undefined ? undefined : this.#encoder.renderJpeg(path, THUMBNAIL_SIDE).catch(() => undefined);
  }

  /** The report that was written with the run, or else one of its figures alone. */
  async report(id: string): Promise<string> {
    const run = await this.#open(id);
    return readFile(join(run.folder, 'report.html'), 'utf8').catch(async () =>
      (await import('../lab/report/report.ts')).renderReport(await run.readResults(), []),
    );
  }

  #ids(): Promise<string[]> {
    return readdir(this.#folder).catch(() => []);
  }

  async #open(id: string): Promise<SavedRun> {
    if (!(await this.#ids()).includes(id)) throw new UserError('That evaluation is no longer in the library.');
    const folder = join(this.#folder, id);
    const version = `${id} ${(await stat(folder)).mtimeMs}`;
    if (this.#last?.version !== version) this.#last = { version, run: new SavedRun(folder) };
    return this.#last.run;
  }
}

/** Features that the cache has lost can take minutes to make again, and the user may not stay. */
const stoppedBy = (signal: AbortSignal, extractor: Extractor): Extractor => ({
  text: (text) => (signal.throwIfAborted(), extractor.text(text)),
  picture: (source) => (signal.throwIfAborted(), extractor.picture(source)),
});
