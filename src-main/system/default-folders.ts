import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

const system = envPaths('hashlight', { suffix: '' });

export const libraryFolder = (chosen?: string): string =>
  resolve(chosen || process.env.HASHLIGHT_LIBRARY || join(system.data, 'library'));

export const modelsFolder = (): string => resolve(process.env.HASHLIGHT_MODELS || join(system.cache, 'models'));

export const featureCacheFolder = (): string =>
  resolve(process.env.HASHLIGHT_FEATURES || join(system.cache, 'features'));

export const compileCacheFolder = (): string => join(system.cache, 'compiled');
