import { hash } from 'node:crypto';
import pMap from 'p-map';
import { Encoder, workersForIndexing } from '../encoders/encoder.ts';
import { modelFolderIn, prepareModel } from '../encoders/model-folder.ts';
import { BERT, DENSENET, SIGLIP } from '../encoders/models.ts';
import { TokenEncoder } from '../encoders/token-encoder.ts';
import { type Modality, perModality } from '../hashing/modality.ts';
import type { PictureSource } from '../media/byte-source.ts';
import { indices, type Matrix, zeros } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { sha256OfFile } from '../system/sha256.ts';
import { blame, messageOf, UserError } from '../system/user-error.ts';
import type { Dataset } from './datasets/dataset.ts';
import { FeatureCache } from './feature-cache.ts';
import type { FeatureKind } from './plan.ts';
import { BASIS_SAMPLE, checkForTokens, meanToken, pooledTokens, TokenNarrower, topLayerOf } from './token-features.ts';

export interface Features extends Record<Modality, Matrix> {
  description: string;
  /** Whether an image and a text can be compared as they are. */
  shareSpace: boolean;
  /** From encoders that give tokens: each row's, end to end. The features above are then their means. */
  sequences?: Record<Modality, Matrix>;
}

type Embed = (pair: number) => Promise<Float32Array>;

/** The encoders behind the cache. A model is fetched and started only for something that the cache lacks. */
export class FeatureExtractor implements AsyncDisposable {
  readonly #cache: FeatureCache;
  readonly #encoder: Encoder | TokenEncoder;
  readonly #task: Task;
  readonly #siglip: string;
  #ready?: Promise<void>;

  constructor(folders: { models: string; cache: string }, task: Task, kind: FeatureKind = 'siglip') {
    const workers = workersForIndexing();
    this.#siglip = modelFolderIn(folders.models);
    this.#cache = new FeatureCache(folders.cache, kind === 'siglip' ? [SIGLIP] : [DENSENET, BERT]);
    this.#encoder =
      kind === 'siglip'
        ? new Encoder(this.#siglip, workers, { merging: false })
        : new TokenEncoder(folders.models, workers);
    this.#task = task;
  }

  async featuresOf(dataset: Dataset): Promise<Features> {
    const { image, text, labels } = dataset;
    const pictureAt = (pair: number) => (Array.isArray(image) ? image[pair]! : 'at' in image ? image.at(pair) : '');
    const embed: Record<Modality, Embed> = {
      image: async (pair) => this.picture(await pictureAt(pair)),
      text: (pair) => this.text((text as string[])[pair]!),
    };
    if (this.#encoder instanceof TokenEncoder) return this.#tokenFeatures(dataset, embed);

    const given = { image: 'data' in image ? image : undefined, text: 'data' in text ? text : undefined };
    const describe = (matrix?: Matrix) =>
      matrix ? `the data set's own ${matrix.columns} features` : `${SIGLIP.repository}, int8`;
    return {
      image: given.image ?? (await this.#all('image', labels.length, embed.image)),
      text: given.text ?? (await this.#all('text', labels.length, embed.text)),
      description: `images: ${describe(given.image)}; texts: ${describe(given.text)}`,
      shareSpace: !given.image && !given.text,
    };
  }

  /** The texts' sequences from BERT's top layer alone, for an ablation. */
  topLayerTexts(dataset: Dataset): Promise<Matrix> {
    return this.#sequences('text', dataset, async (pair) =>
      topLayerOf(await this.text((dataset.text as string[])[pair]!)),
    );
  }

  async #tokenFeatures(dataset: Dataset, embed: Record<Modality, Embed>): Promise<Features> {
    checkForTokens(dataset);
    const sequences = {
      image: await this.#sequences('image', dataset, embed.image),
      text: await this.#sequences('text', dataset, embed.text),
    };
    const description = `images: ${DENSENET.repository}; texts: ${BERT.repository}, int8`;
    return {
      ...perModality((modality) => pooledTokens(sequences[modality])),
      sequences,
      description,
      shareSpace: false,
    };
  }

  /** Each item's tokens are narrowed as they come, so that the wide ones are never in memory together. */
  async #sequences(modality: Modality, { labels, split }: Dataset, embed: Embed): Promise<Matrix> {
    const sample = split.train.slice(0, BASIS_SAMPLE);
    const means = await this.#all(modality, sample.length, async (at) => meanToken(await embed(sample[at]!)));
    using narrower = await TokenNarrower.fittedTo(means);
    return await this.#all(modality, labels.length, async (pair) => narrower.narrow(await embed(pair)));
  }

  text(text: string): Promise<Float32Array> {
    return this.#cache.get('text', hash('sha256', text), async () => (await this.#started()).embedText(text));
  }

  async picture(source: PictureSource): Promise<Float32Array> {
    const refuse = blame(typeof source === 'string' ? source : 'a picture');
    const sha256 = typeof source === 'string' ? await sha256OfFile(source).catch(refuse) : hash('sha256', source);
    return this.#cache.get('image', sha256, async () => (await this.#started()).embedPicture(source).catch(refuse));
  }

  async #all(modality: Modality, total: number, embed: Embed): Promise<Matrix> {
    const stage = modality === 'image' ? 'photos' : 'captions';
    let matrix: Matrix | undefined;
    let done = 0;
    const fill = async (pair: number) => {
      const row = await embed(pair);
      (matrix ??= zeros(total, row.length)).data.set(row, pair * row.length);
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
    return matrix!;
  }

  async #started() {
    const [encoder, task] = [this.#encoder, this.#task];
    await (this.#ready ??= encoder instanceof TokenEncoder ? encoder.prepare(task) : prepareModel(this.#siglip, task));
    return encoder;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#encoder[Symbol.asyncDispose]();
    this.#cache[Symbol.dispose]();
  }
}
