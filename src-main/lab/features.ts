import { hash } from 'node:crypto';
import pMap from 'p-map';
import { EMBEDDING_SIZE, Encoder, workersForIndexing } from '../encoders/encoder.ts';
import { MODEL_ID, modelFolderIn, prepareModel } from '../encoders/model-folder.ts';
import type { Modality } from '../hashing/modality.ts';
import type { PictureSource } from '../media/byte-source.ts';
import { indices, type Matrix, zeros } from '../system/matrix.ts';
import type { Progress, Task } from '../system/progress.ts';
import { sha256OfFile } from '../system/sha256.ts';
import { blame, messageOf, UserError } from '../system/user-error.ts';
import type { Dataset } from './datasets/dataset.ts';
import { FeatureCache } from './feature-cache.ts';

export interface Features extends Record<Modality, Matrix> {
  description: string;
  /** Whether an image and a text can be compared as they are. */
  shareSpace: boolean;
}

/** SigLIP behind the cache. The model is fetched and started only for something that the cache lacks. */
export class FeatureExtractor implements AsyncDisposable {
  readonly #cache: FeatureCache;
  readonly #encoder: Encoder;
  readonly #task: Task;
  readonly #model: string;
  #ready?: Promise<void>;

  constructor(folders: { models: string; cache: string }, task: Task) {
    this.#model = modelFolderIn(folders.models);
    this.#cache = new FeatureCache(folders.cache);
    this.#encoder = new Encoder(this.#model, workersForIndexing());
    this.#task = task;
  }

  async featuresOf({ image, text, labels }: Dataset): Promise<Features> {
    const pictureAt = (pair: number) => (Array.isArray(image) ? image[pair]! : 'at' in image ? image.at(pair) : '');
    const given = { image: 'data' in image ? image : undefined, text: 'data' in text ? text : undefined };
    const describe = (matrix?: Matrix) =>
      matrix ? `the data set's own ${matrix.columns} features` : `${MODEL_ID.split('@')[0]}, int8`;
    return {
      image:
        given.image ?? (await this.#all('photos', labels.length, async (pair) => this.picture(await pictureAt(pair)))),
      text: given.text ?? (await this.#all('captions', labels.length, (pair) => this.text((text as string[])[pair]!))),
      description: `images: ${describe(given.image)}; texts: ${describe(given.text)}`,
      shareSpace: !given.image && !given.text,
    };
  }

  text(text: string): Promise<Float32Array> {
    return this.#cache.get('text', hash('sha256', text), async () => (await this.#started()).embedText(text));
  }

  async picture(source: PictureSource): Promise<Float32Array> {
    const refuse = blame(typeof source === 'string' ? source : 'a picture');
    const sha256 = typeof source === 'string' ? await sha256OfFile(source).catch(refuse) : hash('sha256', source);
    return this.#cache.get(
      'image',
      sha256,
      async () => (await this.#started()).embedPicture(source).catch(refuse),
    );
  }

  async #all(stage: Progress['stage'], total: number, embed: (pair: number) => Promise<Float32Array>): Promise<Matrix> {
    const matrix = zeros(total, EMBEDDING_SIZE);
    let done = 0;
    const fill = async (pair: number) => {
      matrix.data.set(await embed(pair), pair * EMBEDDING_SIZE);
      this.#task.report({ stage, done: ++done, total });
    };
    // The rest go on into the cache, so that all the bad files of a large set come to light in one run.
    await pMap(indices(total), fill, { concurrency: 2 * this.#encoder.workers, stopOnError: false }).catch(
      ({ errors }: AggregateError) => {
        const reasons = [...new Set(errors.map(messageOf))];
        for (const reason of reasons.slice(1)) this.#task.note(reason);
        throw new UserError(reasons[0]);
      },
    );
    return matrix;
  }

  async #started(): Promise<Encoder> {
    await (this.#ready ??= prepareModel(this.#model, this.#task));
    return this.#encoder;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#encoder[Symbol.asyncDispose]();
    this.#cache[Symbol.dispose]();
  }
}
