import { readFileSync } from 'node:fs';
import { shared } from './harness.ts';

interface Scene {
  image: string;
  descriptions: string[];
  /** By class: the share of the picture that it covers. */
  objects: Record<string, number>;
}

export const ade = (...parts: string[]): string => shared('data', 'ade20k', ...parts);

export const scenes = readFileSync(ade('labels.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Scene);
