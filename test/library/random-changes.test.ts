import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Catalogue } from '../../src-main/library/catalogue.ts';
import { photosSaying } from '../../src-main/library/words/word-index.ts';
import { write } from '../support/files.ts';
import { indexed, shoot, shootRaw, xmpOf } from '../support/library.ts';

const SUBJECTS = ['dog', 'tree', 'pizza'];
const stem = fc.constantFrom('a', 'b', 'in/a', 'in/c', 'drive/a', 'drive/d');
const [subject, extension] = [fc.constantFrom(...SUBJECTS), fc.constantFrom('.jpg', '.jpg', '.nef')];
const change = fc.oneof(
  fc.record({ kind: fc.constant('shoot'), stem, extension, subject, description: fc.constantFrom('', 'Rex') }),
  fc.record({ kind: fc.constantFrom('move', 'copy'), stem, extension, to: stem }),
  fc.record({ kind: fc.constant('delete'), stem, extension: fc.constantFrom('.jpg', '.nef', '.xmp', '.txt') }),
  fc.record({ kind: fc.constantFrom('.xmp', '.txt'), stem, subject }),
  fc.record({ kind: fc.constantFrom('unplug', 'index', 'glance') }),
  fc.record({ kind: fc.constant('stop'), writes: fc.nat(60) }),
);

/** Indexes, but fails after so many writes to the catalogue. */
async function stopAfter(writes, index) {
  const { run } = Catalogue.prototype;
  using _spy = vi.spyOn(Catalogue.prototype, 'run').mockImplementation(function (...query) {
    if (writes-- <= 0) throw new Error('Stopped');
    run.apply(this, query);
  });
  await index().catch((error) => expect(writes, error.message).toBeLessThan(0));
}

/** All that should be the same, however a library came to be. */
async function contentsOf({ index, withLibrary }) {
  const { details, stored, skipped } = await index();
  const names = new Map(Object.entries(details).map(([name, { id }]) => [id, name]));
  return withLibrary(async ({ catalogue, embeddings }) => {
    const photos = {};
    for (const [name, { id: _id, pictureId, captions, ...facts }] of Object.entries(details)) {
      const [first] = (await embeddings.image.read([pictureId])).embeddings.data;
      photos[name] = { ...facts, pairedWith: Boolean(facts.pairedWith), captions: captions.sort(), first };
    }
    const saying = (word) =>
      photosSaying(catalogue, [word], ['caption', 'keyword', 'name', 'folder']).map((id) => names.get(id));
    return { photos, stored, skipped, words: [...SUBJECTS, 'rex', 'a', 'in'].map((word) => saying(word).sort()) };
  });
}

const snapshotOf = (folder) =>
  globSync('**/*.*', { cwd: folder })
    .sort()
    .map((name) => join(folder, name))
    .map((path) => [path, statSync(path).mtimeMs, statSync(path).ctimeMs, readFileSync(path).toString('base64')]);

test(
  'any adds, moves, edits, deletions, unpluggings and stopped runs end as a fresh index does, with the files untouched',
  { timeout: 600_000 },
  async () => {
    const property = fc.asyncProperty(fc.array(change, { minLength: 18, maxLength: 24 }), async (changes) => {
      const library = await indexed({
        'a.jpg': await shoot('dog'),
        'a.nef': await shootRaw('dog'),
        'b.jpg': 'pizza',
        'drive/d.jpg': await shoot('tree'),
      });
      const { at, folder, index } = library;
      for (const { kind, stem, extension = '', to, subject, description, writes } of changes) {
        const [path, target] = [at(`${stem}${extension}`), at(`${to}${extension}`)];
        if (kind === 'index') await index();
        else if (kind === 'stop') await stopAfter(writes, index);
        else if (kind === 'glance') await index({ touched: new Set([at('in')]) });
        else if (kind === 'unplug') {
          const before = await index();
          renameSync(at('drive'), at('.away'));
          mkdirSync(at('drive'));
          expect((await index()).ids).toEqual(before.ids);
          rmSync(at('drive'), { recursive: true });
          renameSync(at('.away'), at('drive'));
        } else if (kind === 'shoot')
          write(path, await (extension === '.nef' ? shootRaw : shoot)(subject, { description }));
        else if (kind === '.xmp') write(path + kind, xmpOf({ keywords: [subject], description: `A ${subject}` }));
        else if (kind === '.txt') write(path + kind, `Our ${subject}`);
        else if (kind === 'delete') rmSync(path, { force: true });
        else if (existsSync(path) && path !== target) {
          mkdirSync(dirname(target), { recursive: true });
          (kind === 'move' ? renameSync : copyFileSync)(path, target);
        }
      }
      const before = snapshotOf(folder);
      expect(await contentsOf(library)).toEqual(await contentsOf(await indexed({}, { folder })));
      expect(snapshotOf(folder)).toEqual(before);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 6), endOnFailure: true });
  },
);
