import { existsSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { quantiseWeights } from '../../src-main/encoders/dense-layer.ts';
import { EMBEDDING_SIZE, Encoder } from '../../src-main/encoders/encoder.ts';
import { loadVocabulary } from '../../src-main/encoders/vocabulary.ts';
import { dot, rowOf } from '../../src-main/system/matrix.ts';
import { MODEL } from '../support/engine.ts';
import { draw, shared } from '../support/files.ts';

const encoder = new Encoder(MODEL, 2);
afterAll(() => encoder[Symbol.asyncDispose]());

const embedPicture = (source) => encoder.embedPicture(source);

test.for([
  ['images', (name) => embedPicture(shared('data', name))],
  ['texts', (text) => encoder.embedText(text)],
])("embeddings of %s agree with PyTorch's", async ([kind, embed], { skip }) => {
  const file = shared('data', 'siglip-reference.json');
  skip(!existsSync(file), 'the reference embeddings are not beside the checkout');
  const reference = Object.entries(JSON.parse(readFileSync(file, 'utf8'))[kind]);
  const cosines = await Promise.all(reference.map(async ([item, vector]) => dot(await embed(item), vector)));
  expect(Math.min(...cosines)).toBeGreaterThan(0.97);
  expect(cosines.reduce((a, b) => a + b) / cosines.length).toBeGreaterThan(0.99);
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
