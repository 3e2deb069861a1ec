import { join } from 'node:path';
import { replaceFile } from '../system/replace-file.ts';
import { Safetensors } from './safetensors.ts';
import { CHECKPOINT_FILE, readSiglipConfig, TOWER_FILES } from './siglip-config.ts';
import { buildImageTower, buildTextTower } from './siglip-towers.ts';

export async function buildTower({ folder, tower }: { folder: string; tower: keyof typeof TOWER_FILES }) {
  using checkpoint = new Safetensors(join(folder, CHECKPOINT_FILE));
  const build = tower === 'image' ? buildImageTower : buildTextTower;
  await replaceFile(join(folder, TOWER_FILES[tower]), build(checkpoint, readSiglipConfig(folder)));
}
