import { relative } from 'node:path';
import { openEngine } from '../../src-main/engine/engine.ts';
import { searchSchema } from '../../src-main/search/options.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { encoder } from './library.ts';
import { folderOf, temporaryFolder } from './files.ts';

/** A real engine in this process, on a library of these files. Photos go by their names within the folder. */
export async function engineOn(files, { folder: given, home = temporaryFolder() } = {}) {
  const folder = given ?? (await folderOf(files));
  const engine = await openEngine({ library: home, models: modelsFolder() }, encoder);
  async function finish(started) {
    const job = await engine.upkeep.jobs.follow((await started).id, 600_000);
    if (job.state !== 'done') throw new Error(job.error);
  }
  const index = () => finish(engine.upkeep.index({ folders: [folder], train: false }));
  await index();
  const nameOf = ({ path }) => relative(folder, path);
  const search = (text, options) => engine.searcher.findPhotos(searchSchema.parse({ text, ...options }));
  return {
    ...engine,
    folder,
    home,
    finish,
    index,
    search,
    nameOf,
    find: async (text, options) => (await search(text, options)).results.map(nameOf),
    idOf: (name) => engine.catalogue.value`SELECT id FROM photos WHERE path = ${`${folder}/${name}`}`,
  };
}
