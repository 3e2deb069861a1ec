import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildNetwork } from '../../src-main/encoders/build-worker.ts';
import { CHECKPOINT_FILE } from '../../src-main/encoders/models.ts';
import { Random } from '../../src-main/system/random.ts';
import { MODEL } from './engine.ts';
import { temporaryFolder } from './files.ts';

const [WIDTH, SIZE, PATCH] = [32, 16, 4];

export const TINY_PIXELS = Uint8Array.from({ length: SIZE * SIZE * 3 }, (_, at) => at * at);

/** An image tower of one narrow layer with random weights, which a software GPU can run in a moment. */
export async function tinyModel() {
  const layer = (name, outputs, inputs = 1) => ({ [`${name}.weight`]: outputs * inputs, [`${name}.bias`]: outputs });
  const mlp = (name) => ({ ...layer(`${name}.fc1`, 2 * WIDTH, WIDTH), ...layer(`${name}.fc2`, WIDTH, 2 * WIDTH) });
  const norms = ['encoder.layers.0.layer_norm1', 'encoder.layers.0.layer_norm2', 'post_layernorm', 'head.layernorm'];
  const lengths = Object.assign(
    layer('embeddings.patch_embedding', WIDTH, 3 * PATCH ** 2),
    { 'embeddings.position_embedding.weight': (SIZE / PATCH) ** 2 * WIDTH, 'head.probe': WIDTH },
    { 'head.attention.in_proj_weight': 3 * WIDTH * WIDTH, 'head.attention.in_proj_bias': 3 * WIDTH },
    ...['q', 'k', 'v', 'out'].map((part) => layer(`encoder.layers.0.self_attn.${part}_proj`, WIDTH, WIDTH)),
    ...norms.map((name) => layer(name, WIDTH)),
    layer('head.attention.out_proj', WIDTH, WIDTH),
    mlp('encoder.layers.0.mlp'),
    mlp('head.mlp'),
  );

  let end = 0;
  const entries = Object.entries(lengths).map(([name, length]) => [
    `vision_model.${name}`,
    { dtype: 'F32', shape: [length], data_offsets: [end, (end += 4 * length)] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const random = new Random(1);
  const values = Float32Array.from({ length: end / 4 }, () => random.normal() / 2);
  const parts = [BigUint64Array.of(BigInt(header.length)), header, values];

  const folder = temporaryFolder();
  const vision = {
    hidden_size: WIDTH,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    image_size: SIZE,
    patch_size: PATCH,
  };
  writeFileSync(join(folder, CHECKPOINT_FILE), Buffer.concat(parts.map((part) => Buffer.copyBytesFrom(part))));
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ text_config: {}, vision_config: vision }));
  copyFileSync(join(MODEL, 'preprocessor_config.json'), join(folder, 'preprocessor_config.json'));
  await buildNetwork({ folder, network: 'image' });
  return folder;
}
