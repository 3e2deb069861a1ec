import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { disagreement, rankBackends } from '../../src-main/hashing/backends/choose-backend.ts';
import { Trainer } from '../../src-main/hashing/trainer.ts';
import { WorkerPool } from '../../src-main/system/worker-pool.ts';
import { quietly } from '../support/engine.ts';
import { SMALL, topicPairs } from '../support/matrices.ts';

// Chromium's software Vulkan device stands in for a GPU.
const SWIFTSHADER = '/usr/lib/chromium/vk_swiftshader_icd.json';
if (existsSync(SWIFTSHADER)) process.env.VK_ICD_FILENAMES = SWIFTSHADER;

const { image, text } = topicPairs({ count: 64 });
const request = { data: { image, text }, settings: { ...SMALL, steps: 4 }, seed: 1 };

/** A process with this back end started. The test is skipped where there is none to be had. */
async function processWith(backend, skip) {
  const pool = new WorkerPool('backend-worker', new URL('../support/backend-worker.ts', import.meta.url).href, 1);
  const problem = await pool.run('problemWith', backend);
  if (problem) await pool[Symbol.asyncDispose]();
  skip(Boolean(problem), problem);
  return pool;
}

test.for(['native', 'webgpu'])("%s gives wasm's loss and gradients, and leaks no tensor", async (backend, { skip }) => {
  await using pool = await processWith(backend, skip);
  for (const changes of [{ rankingWeight: 3 }, { messages: 'edge', edges: 'median', residuals: false }]) {
    const { own, reference } = await pool.run('compare', { backend, settings: { ...SMALL, ...changes } });
    expect(disagreement(own, reference)).toBeLessThan(1e-3);
  }
  const { first, again, leaked } = await pool.run('trainTwice', { backend, ...request });
  expect(again).toEqual(first);
  expect(leaked).toBe(0);
});

test('WebGPU running out of memory is noticed, though it throws nothing', async ({ skip }) => {
  await using pool = await processWith('webgpu', skip);
  await expect(pool.run('overallocate')).rejects.toThrow(/size|memory/i);
});

test('training goes on with wasm when a GPU dies midway', async ({ skip }) => {
  await using _available = await processWith('webgpu', skip);
  await _available[Symbol.asyncDispose]();
  const notes = [];
  const report = ({ done }) =>
    done === 2 && notes.length === 1 && execFileSync('pkill', ['-9', '-P', String(process.pid), '-f', 'tinypool']);
  await using trainer = new Trainer('webgpu');
  const longer = { ...request, settings: { ...SMALL, steps: 20 } };
  const result = await trainer.train('trainOnPairs', longer, { ...quietly, report, note: (text) => notes.push(text) });
  expect(notes).toEqual([
    expect.stringMatching(/runs on webgpu/),
    expect.stringMatching(/webgpu failed.*starts again on wasm/),
  ]);

  await using plain = new Trainer('wasm');
  expect(result.backend).toBe('wasm');
  expect(result.heads).toEqual((await plain.train('trainOnPairs', longer, quietly)).heads);
});

test('the automatic choice says what it found, and passes over a software GPU', async ({ skip }) => {
  skip(!existsSync(SWIFTSHADER), "Chromium's software GPU is not installed");
  const notes = [];
  await using trainer = new Trainer('auto');
  const { backend } = await trainer.train('trainOnPairs', request, { ...quietly, note: (text) => notes.push(text) });
  expect(notes).toEqual([
    expect.stringMatching(new RegExp(`runs on ${backend}.*native: .*webgpu: .* is not a real GPU`)),
  ]);
});

test.for([
  ['both are right and faster', { native: [20, 1], webgpu: [10, 1] }, ['webgpu', 'native', 'wasm']],
  ['the fastest is wrong', { native: [20, 1], webgpu: [10, 1.5] }, ['native', 'wasm']],
  ['one gives NaN and one is slower', { native: [20, NaN], webgpu: [90, 1] }, ['wasm']],
  ['one crashes', { webgpu: [10, 1] }, ['webgpu', 'wasm']],
])('the order of back ends when %s', async ([, found, expected]) => {
  const probe = async (name) => {
    const [ms, gradient] = { ...found, wasm: [50, 1] }[name];
    return { ms, loss: 1, gradients: [Float32Array.of(gradient)] };
  };
  expect((await rankBackends({ start: async () => ({ device: 'a GPU' }), probe })).order).toEqual(expected);
});
