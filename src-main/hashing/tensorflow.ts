import { createRequire } from 'node:module';
import type * as Core from '@tensorflow/tfjs-core';
import type { Matrix } from '../system/matrix.ts';
import type { Random } from '../system/random.ts';

const require = createRequire(import.meta.url);

/** TF.js without its gradients and chained operations, which only training needs and which are slow to load. */
export const tf = require('@tensorflow/tfjs-core') as typeof Core;

// Among other things this keeps TF.js from printing advice on standard error.
tf.enableProdMode();

export async function useBackend(name: string): Promise<void> {
  // A back end that fails to start is reported only by this result.
  if (!(await tf.setBackend(name))) throw new Error(`TensorFlow.js could not start its ${name} back end`);
}

export async function useWasmBackend(): Promise<void> {
  require('@tensorflow/tfjs-backend-wasm');
  await useBackend('wasm');
}

export const toTensor = ({ rows, columns, data }: Matrix): Core.Tensor2D => tf.tensor2d(data, [rows, columns]);

/** WebGPU cannot be read without waiting, so this is for the wasm back end. */
export function toMatrix(tensor: Core.Tensor2D): Matrix {
  return { rows: tensor.shape[0], columns: tensor.shape[1], data: tensor.dataSync<'float32'>() };
}

/** Computes plain data with tensors, and frees them all. `tf.tidy` would search every number of it for a tensor. */
export function withTensors<Result>(compute: () => Result): Result {
  let result!: Result;
  tf.tidy(() => void (result = compute()));
  return result;
}

export function randomNormal(rows: number, columns: number, deviation: number, random: Random): Core.Tensor2D {
  return toTensor({ rows, columns, data: new Float32Array(rows * columns).map(() => deviation * random.normal()) });
}
