import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Encoder } from '../../src-main/encoders/encoder.ts';
import { Gpu } from '../../src-main/encoders/gpu.ts';
import { tryProvider } from '../../src-main/encoders/gpu-trial.ts';
import { embeddingDevice, startIndexingEncoder } from '../../src-main/engine/indexing-encoder.ts';
import { openLibrary } from '../../src-main/library/library.ts';
import { remember } from '../../src-main/library/settings.ts';
import { dot } from '../../src-main/system/matrix.ts';
import { MODEL, quietly } from '../support/engine.ts';
import { temporaryFolder } from '../support/files.ts';
import { TINY_PIXELS, tinyModel } from '../support/tiny-model.ts';

const SWIFTSHADER = '/usr/lib/chromium/vk_swiftshader_icd.json';
process.env.VK_ICD_FILENAMES = SWIFTSHADER;

const grey = { pixels: new Uint8Array(224 * 224 * 3).fill(128) };

test.for([
  ['is right and fast', { ms: 5 }, 5],
  ['outruns one worker, but not all four', { ms: 20 }, 'it is not clearly faster than the processor'],
  ['is wrong', { ms: 5, result: [0.6, 0.8] }, 'its results are wrong'],
  ['gives NaN', { ms: 5, result: [NaN, 0] }, 'its results are wrong'],
])('the trial of a provider that %s', async ([, probe, expected]) => {
  const gpu = { timeProduct: async () => 1, probe: async () => ({ result: [1, 0], ...probe }) };
  const outcome = tryProvider(gpu, async () => ({ result: [1, 0], ms: 60 }), 4).catch(({ message }) => message);
  expect(await outcome).toBe(expected);
});

describe.skipIf(!existsSync(SWIFTSHADER) || process.arch !== 'x64')("on Chromium's software GPU", () => {
  /** The notes of a run of indexing, which tries these providers on its second picture. */
  async function notesOfRun(catalogue, providers) {
    const notes = [];
    const task = { ...quietly, note: (text) => notes.push(text) };
    await using encoder = startIndexingEncoder(MODEL, catalogue, task, { providers, after: 1 });
    const first = await encoder.embedPixels(grey);
    expect(notes).toEqual([]);
    expect(await encoder.embedPixels(grey)).toEqual(first);
    return notes;
  }

  test('a provider that is missing or slow is passed over, and is not tried in the next run', async () => {
    using library = await openLibrary(temporaryFolder());
    const providers = ['dml', 'webgpu'];
    expect(await notesOfRun(library.catalogue, providers)).toEqual([
      expect.stringMatching(/on the processor \(dml: .+; webgpu: it is far slower/),
    ]);
    expect(embeddingDevice(library.catalogue, providers).reason).toMatch(/far slower/);
    expect(await notesOfRun(library.catalogue, providers)).toEqual([]);
  });

  test('no provider is tried once the user has chosen the processor', async () => {
    using library = await openLibrary(temporaryFolder());
    remember(library.catalogue, 'backend', 'wasm');
    expect(await notesOfRun(library.catalogue, ['webgpu'])).toEqual([]);
  });

  test('a provider that passes does the work, and gives it back when it crashes', async () => {
    const [model, verdicts] = [await tinyModel(), []];
    const children = () => new Set(readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g));
    await using processor = new Encoder(model, 1);
    const expected = await processor.embedPixels({ pixels: TINY_PIXELS });
    const others = children();

    // With no rivals, any speed is enough.
    await using gpu = new Gpu(model, 0, { providers: ['webgpu'], after: 0, onVerdict: (said) => verdicts.push(said) });
    expect(dot(await gpu.embed(TINY_PIXELS), expected)).toBeGreaterThan(0.99);
    expect(verdicts).toMatchObject([{ device: 'webgpu' }]);

    const [worker] = children().difference(others);
    process.kill(Number(worker), 'SIGSTOP');
    const waiting = Promise.all([gpu.embed(TINY_PIXELS), gpu.embed(TINY_PIXELS)]);
    setImmediate(() => process.kill(Number(worker), 'SIGKILL'));
    expect(await waiting).toEqual([undefined, undefined]);
    expect(await gpu.embed(TINY_PIXELS)).toBeUndefined();
    expect(verdicts.slice(1)).toEqual([{ device: 'cpu', reason: expect.stringMatching(/webgpu: .*crashed/) }]);
  });

  test('a provider that does not answer in time costs only its trial', async () => {
    const verdicts = [];
    const gpu = { providers: ['webgpu'], after: 0, patienceMs: 1, onVerdict: (said) => verdicts.push(said) };
    await using encoder = new Encoder(MODEL, 1, { gpu });
    const embedding = await encoder.embedPixels(grey);
    expect(dot(embedding, embedding)).toBeCloseTo(1, 4);
    expect(verdicts).toEqual([{ device: 'cpu', reason: 'webgpu: it stopped answering' }]);
  });
});
