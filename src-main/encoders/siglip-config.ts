import { z } from 'zod';
import { readModelJson } from './models.ts';

// A checkpoint leaves out the keys that have the Transformers library's default values.
const tower = z.object({
  hidden_size: z.int().default(768),
  num_hidden_layers: z.int().default(12),
  num_attention_heads: z.int().default(12),
  layer_norm_eps: z.number().default(1e-6),
  hidden_act: z.literal('gelu_pytorch_tanh').optional(),
});

const modelSchema = z.object({
  text_config: tower.extend({ max_position_embeddings: z.int().default(64) }),
  vision_config: tower.extend({ image_size: z.int().default(224), patch_size: z.int().default(16) }),
});

const perChannel = z.array(z.number()).length(3);
const preprocessorSchema = z.object({ image_mean: perChannel, image_std: perChannel, rescale_factor: z.number() });

export type TowerConfig = z.infer<typeof tower>;
export type SiglipConfig = ReturnType<typeof readSiglipConfig>;

export function readSiglipConfig(folder: string) {
  const model = modelSchema.parse(readModelJson(folder, 'config.json'));
  const pixels = preprocessorSchema.parse(readModelJson(folder, 'preprocessor_config.json'));
  return { text: model.text_config, vision: model.vision_config, pixels };
}
