// It downloads BERT and DenseNet-121, 470 MB. The reference is every 97th number of what PyTorch gives in float32:
// Transformers' BertModel and torchvision's DenseNet, each through adaptive average pooling, rounded to three places.
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TokenEncoder } from '../../src-main/encoders/token-encoder.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { dot, unitLength } from '../../src-main/system/matrix.ts';
import { quietly } from '../support/engine.ts';
import reference from './token-encoder.json' with { type: 'json' };

const encoder = new TokenEncoder(modelsFolder(), 1);
beforeAll(() => encoder.prepare(quietly), 1_800_000);
afterAll(() => encoder[Symbol.asyncDispose]());

const sampled = (values) => values.filter((_, at) => at % 97 === 0);

test("DenseNet's regions are PyTorch's", async () => {
  const pixels = new Uint8Array(224 * 224 * 3).map((_, at) => {
    const [y, x, channel] = [Math.floor(at / 672), Math.floor(at / 3) % 224, at % 3];
    return x * (channel + 1) + Math.floor((y * y) / (16 + 8 * channel));
  });
  const picture = await sharp(pixels, { raw: { width: 224, height: 224, channels: 3 } })
    .png()
    .toBuffer();
  expect([...sampled(await encoder.embedPicture(picture))]).toEqual(
    reference.picture.map((value) => expect.closeTo(value, 2)),
  );
});

test("BERT's three layers are close to PyTorch's, also for a text past its window", async () => {
  for (const [at, text] of ['A Brown dog runs past the café, unhurriedly!', 'snow '.repeat(600)].entries()) {
    const ours = unitLength(sampled(await encoder.embedText(text)));
    expect(dot(ours, unitLength(Float32Array.from(reference.texts[at])))).toBeGreaterThan(0.99);
  }
});
