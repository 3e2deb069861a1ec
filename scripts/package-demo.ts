// Builds "Hashlight Demo": the app with a folder of photos, their library and the model inside.
// Usage: npm run package:demo -- FOLDER [electron-builder's options]
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { cp, mkdir, mkdtempDisposable, symlink, unlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { modelFolderIn } from '../src-main/encoders/model-folder.ts';
import { CHECKPOINT_FILE } from '../src-main/encoders/models.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { spawnHashlight } from '../src-main/system/engine-process.ts';
import { packageFile } from '../src-main/system/package-file.ts';
import { messageOf, UserError } from '../src-main/system/user-error.ts';

async function finish(step: string, child: ChildProcess) {
  const [code] = (await once(child, 'exit')) as [number | null];
  if (code !== 0) throw new UserError(`${step} failed.`);
}

/** Lays out what `demoIn` in the shell expects. */
async function gather(photos: string, content: string, link: string) {
  await mkdir(content);
  await writeFile(join(content, 'edition'), randomUUID());
  const isShown = (path: string) => path === photos || !basename(path).startsWith('.');
  await cp(photos, join(content, 'photos'), { recursive: true, dereference: true, filter: isShown });

  // Once this link has gone, the library takes the photos as moved, wherever it next finds them.
  await symlink(join(content, 'photos'), link, 'junction');
  await finish('Indexing', spawnHashlight(packageFile(), ['--library', join(content, 'library'), 'index', link]));
  await unlink(link);

  const isNeeded = (path: string) => ![CHECKPOINT_FILE, '.lock'].includes(basename(path));
  const [model, copy] = [modelFolderIn(modelsFolder()), modelFolderIn(join(content, 'models'))];
  await cp(model, copy, { recursive: true, dereference: true, filter: isNeeded });
}

async function packageDemo([folder, ...options]: string[]) {
  // npm runs scripts in the package's folder, and says where the user was.
  const photos = folder && resolve(process.env.INIT_CWD ?? '.', folder);
  if (!photos || !statSync(photos, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError('Name a folder of photos: npm run package:demo -- FOLDER');
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'hashlight-demo-'));
  const [content, configFile] = [join(scratch.path, 'demo'), join(scratch.path, 'config.json')];
  await gather(photos, content, join(scratch.path, 'photos'));

  // Under a name of its own, it shares no settings, recent libraries or window with the real app.
  const config = {
    extends: packageFile('electron-builder.yml'),
    appId: 'app.hashlight.demo',
    productName: 'Hashlight Demo',
    extraMetadata: { name: 'hashlight-demo', productName: 'Hashlight Demo' },
    directories: { output: 'release/demo' },
    extraResources: [{ from: content, to: 'demo' }],
  };
  await writeFile(configFile, JSON.stringify(config));
  const builder = [createRequire(import.meta.url).resolve('electron-builder/cli.js'), '--config', configFile];
  await finish(
    'Packaging',
    spawn(process.execPath, [...builder, ...options], { cwd: packageFile(), stdio: 'inherit' }),
  );
}

await packageDemo(process.argv.slice(2)).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
