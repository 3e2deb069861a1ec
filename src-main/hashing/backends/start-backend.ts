import { createRequire } from 'node:module';
import util from 'node:util';
import { tf, useBackend, useWasmBackend } from '../tensorflow.ts';
import type { BackendName } from './names.ts';

const require = createRequire(import.meta.url);

export interface StartedBackend {
  /** What TF.js calls it. */
  id: string;
  /** What does the work, for a person. */
  device: string;
  /** Whether it only imitates a GPU, on the processor. */
  isEmulated: boolean;
  /** Throws if the device has failed since it was started. */
  check: () => void;
}

async function startWasm(): Promise<StartedBackend> {
  await useWasmBackend();
  return { id: 'wasm', device: 'the processor', isEmulated: false, check: () => undefined };
}

async function startNative(): Promise<StartedBackend> {
  // TensorFlow reads these as it loads: no chatter, no claim on all the GPU's memory, and one result for one seed.
  Object.assign(process.env, {
    TF_CPP_MIN_LOG_LEVEL: '3',
    TF_FORCE_GPU_ALLOW_GROWTH: 'true',
    TF_DETERMINISTIC_OPS: '1',
  });
  // tfjs-node-gpu calls these, which Node has deprecated and removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  try {
    require('@tensorflow/tfjs-node-gpu');
  } catch (cause) {
    throw new Error("TensorFlow's native library is not installed", { cause });
  }
  await useBackend('tensorflow');
  const { isUsingGpuDevice } = tf.backend() as unknown as { isUsingGpuDevice: boolean };
  return {
    id: 'tensorflow',
    device: isUsingGpuDevice ? 'a CUDA GPU' : 'the processor',
    isEmulated: false,
    check: () => undefined,
  };
}

async function startWebGpu(): Promise<StartedBackend> {
  const { create, globals } = await import('webgpu');
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('no GPU was found');
  // TF.js looks for these where a browser has them.
  Object.assign(globalThis, globals);
  Object.assign(navigator, { gpu });
  require('@tensorflow/tfjs-backend-webgpu');
  await useBackend('webgpu');

  // WebGPU throws nothing when it runs out of memory or loses the device: it goes on with zeros.
  const { device } = tf.backend() as unknown as { device: GPUDevice };
  let failure: string | undefined;
  device.addEventListener('uncapturederror', ({ error }) => (failure ??= error.message));
  void device.lost.then(({ message }) => (failure ??= message || 'the GPU was lost'));
  const { description, device: name, isFallbackAdapter } = adapter.info;
  return {
    id: 'webgpu',
    device: name || description,
    isEmulated: isFallbackAdapter,
    check() {
      if (failure) throw new Error(failure);
    },
  };
}

const STARTERS = { wasm: startWasm, native: startNative, webgpu: startWebGpu };
const started: Partial<Record<BackendName, Promise<StartedBackend>>> = {};

/** Starts a back end in this process, once. It rejects with the reason if there is none to be had. */
export const startBackend = (name: BackendName): Promise<StartedBackend> => (started[name] ??= STARTERS[name]());
