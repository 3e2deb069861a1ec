import { existsSync, readFileSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, rename, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';

export type Demo = NonNullable<ReturnType<typeof demoIn>>;

/**
 * A demo package has `photos`, their `library` and the `models` in one folder, which may be read-only and may move.
 * So the library is copied to `home`, and reaches the photos through a link there, whose own path never changes.
 */
export function demoIn(folder: string, home: string) {
  if (!existsSync(folder)) return undefined;
  // Another build holds other photos.
  const place = join(home, `demo-${readFileSync(join(folder, 'edition'), 'utf8')}`);
  const [library, photos] = [join(place, 'library'), join(place, 'photos')];

  async function install() {
    if (!existsSync(library)) {
      await copyAsOwn(join(folder, 'library'), `${library}.part`);
      await rename(`${library}.part`, library);
    }
    await rm(photos, { force: true });
    // Unlike a symbolic link, a junction needs no privilege on Windows. Other systems ignore the word.
    await symlink(join(folder, 'photos'), photos, 'junction');
  }

  return { library, photos, models: join(folder, 'models'), install };
}

/** `cp` would keep the package's permissions, under which the copy may not be writable, or private. */
async function copyAsOwn(from: string, to: string) {
  await mkdir(to, { recursive: true, mode: 0o700 });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await copyAsOwn(source, copy);
    else await copyFile(source, copy).then(() => chmod(copy, 0o600));
  }
}
