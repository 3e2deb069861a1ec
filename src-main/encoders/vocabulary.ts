import { readFile } from 'node:fs/promises';
import { type Matrix, rowOf, stackRows, unitLength } from '../system/matrix.ts';
import { packageFile } from '../system/package-file.ts';
import { EMBEDDING_SIZE } from './encoder.ts';

const LISTS = ['things', 'scenes', 'activities', 'photography'];

/**
 * The terms' embeddings, one row of int8 a term. They ship with the terms, since computing them would keep a first
 * picture waiting for a minute or two. `npm run vocabulary` writes the file.
 */
export const VOCABULARY_EMBEDDINGS = packageFile('resources', 'vocabulary', 'embeddings.bin');

/** Written with the embeddings. */
export const VOCABULARY_CALIBRATION = packageFile('resources', 'vocabulary', 'calibration.json');

export interface Calibration {
  /** What `phrased` adds to a term's embedding, on average. */
  shift: number[];
  /** The mean of the terms' embeddings. */
  centre: number[];
  /** Of each term. */
  rarities: number[];
}

export const phrased = (words: string): string => `a photo with ${words} in it`;

export const readCalibration = async () => JSON.parse(await readFile(VOCABULARY_CALIBRATION, 'utf8')) as Calibration;

/** Words for what photos show: suggested as keywords, and the text side of photos with no caption. */
export interface Vocabulary {
  terms: string[];
  embeddings: Matrix;
}

export async function readTerms(): Promise<string[]> {
  const lists = LISTS.map((list) => readFile(packageFile('resources', 'vocabulary', `${list}.txt`), 'utf8'));
  return (await Promise.all(lists)).flatMap((list) => list.trim().split(/\r?\n/));
}

export async function loadVocabulary(): Promise<Vocabulary> {
  const [terms, bytes] = await Promise.all([readTerms(), readFile(VOCABULARY_EMBEDDINGS)]);
  const packed = { rows: terms.length, columns: EMBEDDING_SIZE, data: new Float32Array(new Int8Array(bytes)) };
  return { terms, embeddings: stackRows(terms.map((_, row) => unitLength(rowOf(packed, row)))) };
}

/** A unit vector needs no stored scale, so each row uses the whole range. */
export function packEmbedding(embedding: Float32Array): Int8Array {
  const largest = Math.max(...embedding.map(Math.abs));
  return Int8Array.from(embedding, (value) => Math.round((127 * value) / largest));
}
