// Whole indexing runs and whole searches on 300 camera JPEGs, in turn with rclip's.
import { existsSync, rmSync } from 'node:fs';
import { describeMachine, hashlight, median, run, scratch, secondsOf, shared } from './harness.ts';

const [PHOTOS, ROUNDS] = [300, 3];
const [folder, library] = [scratch('camera'), scratch('camera-library')];

if (!existsSync(folder)) run(shared('tools', 'camera-corpus'), [folder, String(PHOTOS)]);
const rclip = run(shared('tools', 'rclip-peer'), [scratch('rclip')]).trim();

const contenders = {
  hashlight: {
    index: () => {
      const [status] = hashlight<{ photos: number }>(library, ['index', '--no-train', folder]);
      if (status?.photos !== PHOTOS) throw new Error(`Only ${status?.photos} photos were indexed.`);
    },
    search: () => hashlight(library, ['search', 'a dog']),
    store: library,
  },
  rclip: {
    index: () => run(rclip, ['a dog'], { cwd: folder }),
    search: () => run(rclip, ['-n', 'a dog'], { cwd: folder }),
    store: scratch('rclip', 'data', 'db.sqlite3'),
  },
};

// This fetches the model if need be, and brings it into the system's cache.
hashlight(library, ['describe', scratch('camera', 'DSC_0_00000.JPG')]);

const rounds = Array.from({ length: ROUNDS }, () =>
  Object.values(contenders).map(({ index, search, store }) => {
    rmSync(store, { recursive: true, force: true });
    return { index: secondsOf(index), search: secondsOf(search) };
  }),
);

console.log(describeMachine());
for (const job of ['index', 'search'] as const) {
  const seconds = Object.keys(contenders).map(
    (name, at) => `${name} ${median(rounds.map((round) => round[at]![job])).toFixed(2)} s`,
  );
  const ratios = rounds.map(([ours, theirs]) => (theirs![job] / ours![job]).toFixed(2));
  console.log(`${job}: ${seconds.join(', ')}; times as fast as rclip, by round: ${ratios.join(', ')}`);
}
