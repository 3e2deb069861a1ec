// What `train --method adversarial` measures of itself, on ADE20K, with its object classes as the user's keywords.
import { cpSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { openEngine } from '../src-main/engine/engine.ts';
import { startSearchEncoder } from '../src-main/engine/search-encoder.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { mean } from '../src-main/system/matrix.ts';
import { ade, scenes } from './ade20k.ts';
import { hashlight, scratch } from './harness.ts';

const COVERS = 0.02;
const [master, copy] = [scratch('ade-master'), scratch('ade-keywords')];

async function measure(photos: number) {
  rmSync(copy, { recursive: true, force: true });
  cpSync(master, copy, { recursive: true });
  await using encoder = startSearchEncoder(modelsFolder());
  await using engine = await openEngine({ library: copy, models: modelsFolder() }, encoder);
  const listed = engine.catalogue.all<{ id: number; path: string }>`SELECT id, path FROM photos`;
  const ids = new Map(listed.map(({ id, path }) => [basename(path), id]));
  const none = { captions: [], keywords: [] };
  for (const { image, objects } of scenes.filter((_, at) => at % (scenes.length / photos) === 0)) {
    const keywords = Object.keys(objects).filter((name) => objects[name]! >= COVERS);
    await engine.changeWords([ids.get(image)!], { add: { ...none, keywords }, remove: none });
  }
  const runs = [];
  for (const seed of [0, 1, 2]) {
    const job = await engine.upkeep.jobs.follow(engine.learnKeywords({ seed, backend: 'wasm' }).id, 3_600_000);
    if (job?.error) throw new Error(job.error);
    runs.push(engine.status().keywordLearning!);
  }
  const [learnt, similar] = [mean(runs.map(({ f1 }) => f1.learnt)), mean(runs.map(({ f1 }) => f1.similar))];
  console.log(
    `${photos} photos, ${runs[0]!.keywords} keywords: F1 ${learnt.toFixed(3)} learnt, ${similar.toFixed(3)} from similar photos`,
  );
}

hashlight(master, ['index', ade('images')]);
for (const photos of [100, 1_000]) await measure(photos);
