import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { SiglipTokenizer } from '@huggingface/transformers';
import * as fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { quantiseWeights } from '../../src-main/encoders/dense-layer.ts';
import { EMBEDDING_SIZE, Encoder, workersForIndexing } from '../../src-main/encoders/encoder.ts';
import { readModelJson } from '../../src-main/encoders/models.ts';
import { openTokenizer } from '../../src-main/encoders/siglip-tokenizer.ts';
import { loadVocabulary, readTerms } from '../../src-main/encoders/vocabulary.ts';
import { dot, rowOf } from '../../src-main/system/matrix.ts';
import { MODEL } from '../support/engine.ts';
import { draw, shared, temporaryFolder } from '../support/files.ts';

const encoder = new Encoder(MODEL, 2);
afterAll(() => encoder[Symbol.asyncDispose]());

const embedPicture = (source) => encoder.embedPicture(source);

test.for([
  ['images', 'with no merging', false, 0.997],
  ['images', 'with tokens merged', true, 0.99],
  ['texts', 'in int8', true, 0.999],
])("embeddings of %s %s agree with PyTorch's", async ([kind, , merging, least], { skip }) => {
  const file = shared('data', 'siglip-reference.json');
  skip(!existsSync(file), 'the reference embeddings are not beside the checkout');
  await using own = new Encoder(MODEL, 1, { merging });
  const embed = (item) => (kind === 'texts' ? own.embedText(item) : own.embedPicture(shared('data', item)));
  const reference = Object.entries(JSON.parse(readFileSync(file, 'utf8'))[kind]);
  const cosines = await Promise.all(reference.map(async ([item, vector]) => dot(await embed(item), vector)));
  expect(Math.min(...cosines)).toBeGreaterThan(0.97);
  expect(cosines.reduce((a, b) => a + b) / cosines.length).toBeGreaterThan(least);
});

test('merging keeps the embedding of a picture whose patches are all alike', async () => {
  await using unmerged = new Encoder(MODEL, 1, { merging: false });
  for (const grey of [0, 128, 255]) {
    const flat = { pixels: new Uint8Array(224 * 224 * 3).fill(grey) };
    expect(dot(await encoder.embedPixels(flat), await unmerged.embedPixels(flat))).toBeGreaterThan(0.97);
  }
});

test('a text has one embedding, as a search or as a caption', async () => {
  await using searching = new Encoder(MODEL, 1);
  const { embedding } = await searching.embedSearch('a red kite', 'kite');
  expect(dot(embedding, await encoder.embedText('a red kite'))).toBeGreaterThan(0.9995);
});

test('texts are split as transformers.js splits them', async () => {
  const files = ['tokenizer.json', 'tokenizer_config.json'].map((name) => readModelJson(MODEL, name));
  const [whole, { encode }] = [new SiglipTokenizer(...files), openTokenizer(MODEL)];
  const parts = fc.oneof(
    fc.constantFrom(...(await readTerms())),
    fc.constantFrom(...files[0].model.vocab.map(([piece]) => piece)),
    fc.constantFrom(' ', '\n', '</s>', '<unk>', 'Ǆ', 'ﬁ', 'İ', 'e\u0301', "'"),
    fc.string({ unit: 'grapheme' }),
  );
  const texts = fc.array(parts).map((all) => all.join(''));
  fc.assert(
    fc.property(texts, (text) => void expect(encode(text)).toEqual(whole.encode(text))),
    { seed: 1, numRuns: 1000 },
  );
});

test("the runtime's telemetry is off, so it makes no identifier for this computer", async () => {
  const home = temporaryFolder();
  // It also turns itself off where it finds that it is under test.
  const quiet = { CI: undefined, ORT_DISABLE_TELEMETRY: undefined };
  for (const [name, value] of Object.entries({ ...quiet, HOME: home, XDG_CACHE_HOME: home })) vi.stubEnv(name, value);
  await using own = new Encoder(MODEL, 1);
  await own.embedText('a dog').finally(() => vi.unstubAllEnvs());
  expect(readdirSync(home)).toEqual([]);
});

test('a drawing is closest to its own name', async () => {
  const subjects = ['dog', 'pizza', 'bicycle'];
  const names = await Promise.all(subjects.map((subject) => encoder.embedText(`a ${subject}`)));
  for (const [index, subject] of subjects.entries()) {
    const picture = await embedPicture(await draw(subject));
    const scores = names.map((name) => dot(name, picture));
    expect(scores.indexOf(Math.max(...scores))).toBe(index);
  }
});

test.for(['', '?!', '犬が湖に飛び込む', '🐕', 'word '.repeat(500)])('text %# gives a unit vector', async (text) => {
  const embedding = await encoder.embedText(text);
  expect(dot(embedding, embedding)).toBeCloseTo(1, 4);
});

test('the shipped vocabulary embeddings belong to its terms and to this model', async () => {
  const { terms, embeddings } = await loadVocabulary();
  expect(new Set(terms).size).toBe(terms.length);
  expect(readFileSync('resources/vocabulary/embeddings.bin').length).toBe(terms.length * EMBEDDING_SIZE);
  for (let row = 0; row < terms.length; row += 101) {
    expect(dot(await encoder.embedText(terms[row]), rowOf(embeddings, row)), terms[row]).toBeGreaterThan(0.995);
  }
});

test('int8 weights are within half a step, and no two neighbours can overflow 16 bits', () => {
  const weights = fc.float32Array({ minLength: 24, maxLength: 24, min: -4, max: 4, noNaN: true });
  const property = fc.property(weights, (raw) => {
    const weight = raw.map((value) => Math.round(value * 1e4) / 1e4);
    const { values, scales } = quantiseWeights({ weight, bias: new Float32Array(3) });
    for (let output = 0; output < 3; output++) {
      for (let input = 0; input < 8; input++) {
        const value = values[input * 3 + output];
        expect(Math.abs(value - weight[output * 8 + input] / scales[output])).toBeLessThan(0.501);
        expect(255 * Math.abs(value + values[(input ^ 1) * 3 + output])).toBeLessThan(2 ** 15);
      }
    }
  });
  fc.assert(property, { seed: 1 });
});

test.for([
  [100, 8, 16, 8],
  [25, 8, 16, 2],
  [5, 2, 16, 1],
  [100, 64, 2, 4],
  [100, 8, 0.1, 1],
])('%i percent of %i cores with %d GB free is %i workers', ([percent, cores, gigabytes, workers]) => {
  expect(workersForIndexing(percent, cores, gigabytes * 1e9)).toBe(workers);
});
