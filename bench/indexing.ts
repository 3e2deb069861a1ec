// Whole runs of indexing, in turn with rclip's, on four kinds of photo.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { indices } from '../src-main/system/matrix.ts';
import { packageFile } from '../src-main/system/package-file.ts';
import { describeMachine, hashlight, median, runParts, scratch, shared } from './harness.ts';
import { forgetRclipIndex, rclip } from './peers.ts';
import { cameraJpegs, heics, raws } from './photo-corpora.ts';
import { bytesReadBy, type Command, timeAndMemoryOf } from './process-costs.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
/** Tracing is slow, so bytes are counted in a run of its own, on this many photos. */
const TRACED_PHOTOS = 6;

const library = scratch('indexing-library');

/** Each forgets its index, and gives the command that indexes the working directory. */
const CONTENDERS: Record<string, () => Command> = {
  hashlight() {
    rmSync(library, { recursive: true, force: true });
    return [packageFile('bin', 'hashlight.js'), '--library', library, '--json', 'index', '--no-train', '.'];
  },
  rclip() {
    forgetRclipIndex();
    return [rclip(), '--experimental-raw-support', 'a dog'];
  },
};

function copyOfSome(folder: string) {
  const copy = scratch('traced');
  rmSync(copy, { recursive: true, force: true });
  mkdirSync(copy);
  const names = readdirSync(folder).slice(0, TRACED_PHOTOS);
  for (const name of names) copyFileSync(join(folder, name), join(copy, name));
  return { copy, files: names.map((name) => realpathSync(join(copy, name))) };
}

async function compare(title: string, folder: string) {
  const names = Object.keys(CONTENDERS);
  const { copy, files } = copyOfSome(folder);
  // These fetch the model if need be, and bring both programs and all the photos into the system's cache.
  const bytesRead = names.map((name) => bytesReadBy(CONTENDERS[name]!(), copy, files));
  hashlight(library, ['describe', files[0]!]);
  for (const name of readdirSync(folder)) readFileSync(join(folder, name));
  const count = readdirSync(folder).length;

  const runs = names.map(() => [] as { seconds: number; megabytes: number }[]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, name] of names.entries()) {
      const { output, ...costs } = await timeAndMemoryOf(CONTENDERS[name]!(), folder, round === 0);
      if (name === 'hashlight' && (JSON.parse(output) as { photos: number }).photos !== count)
        throw new Error(`Not all were indexed: ${output}`);
      runs[at]!.push(costs);
    }
  }

  const size = files.reduce((sum, file) => sum + statSync(file).size, 0);
  const rows = names.map((name, at) => {
    const seconds = median(runs[at]!.map((costs) => costs.seconds));
    const row = {
      seconds: Number(seconds.toFixed(2)),
      'photos a second': Number((count / seconds).toFixed(1)),
      'peak MB': Math.round(runs[at]![0]!.megabytes),
      'kB read a photo': Math.round(bytesRead[at]! / files.length / 1e3),
      'share of its file': Number((bytesRead[at]! / size).toFixed(2)),
    };
    return [name, row] as const;
  });
  const ratios = indices(ROUNDS).map((round) => (runs[1]![round]!.seconds / runs[0]![round]!.seconds).toFixed(2));
  console.log(`\n${count} ${title}. Times as fast as rclip, by round: ${ratios.join(', ')}`);
  console.table(Object.fromEntries(rows));
}

console.log(describeMachine());
await runParts({
  camera: async () => compare('JPEGs of 24 megapixels', await cameraJpegs()),
  small: () => compare('JPEGs of 448 pixels', shared('data', 'ade20k', 'images')),
  heic: async () => compare('HEICs of 12 and 24 megapixels', await heics()),
  raw: async () => compare('DNGs with previews', await raws()),
});
