// Native TensorFlow and Dawn are not made to be unloaded, so the tests run them in processes of their own.
import { setTimeout } from 'node:timers/promises';
import { probeStep } from '../../src-main/hashing/backends/probe.ts';
import { startBackend } from '../../src-main/hashing/backends/start-backend.ts';
import { tf } from '../../src-main/hashing/tensorflow.ts';
import { trainUcgkanh } from '../../src-main/hashing/ucgkanh/train.ts';

// Small tensors would otherwise be computed on the processor, and the shaders not tested.
async function idOf(backend) {
  const { id } = await startBackend(backend);
  if (id === 'webgpu') tf.env().set('WEBGPU_CPU_FORWARD', false);
  return id;
}

export const problemWith = (backend) =>
  startBackend(backend).then(
    () => '',
    ({ message }) => message,
  );

export async function compare({ backend, settings }) {
  return { own: await probeStep(await idOf(backend), 1, settings), reference: await probeStep('wasm', 1, settings) };
}

export async function trainTwice({ backend, data, settings, seed }) {
  const run = { seed, backend: await idOf(backend) };
  const before = tf.memory().numTensors;
  const [first, again] = [await trainUcgkanh(data, settings, run), await trainUcgkanh(data, settings, run)];
  return { first, again, leaked: tf.memory().numTensors - before };
}

export async function overallocate() {
  const { check } = await startBackend('webgpu');
  tf.backend().device.createBuffer({ size: 2 ** 42, usage: GPUBufferUsage.STORAGE });
  await setTimeout(200);
  check();
}
