import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { isUnfinished } from '../src-main/engine/jobs.ts';
import { answer, clientAt, type Status } from '../src-main/server/client.ts';
import { spawnHashlight } from '../src-main/system/engine-process.ts';
import { packageFile } from '../src-main/system/package-file.ts';

/** Starts the engine as the window does. */
export async function serve(library: string) {
  const child = spawnHashlight(packageFile(), ['--library', library, 'serve', '--json'], { supervised: true });
  child.stderr!.pipe(process.stderr);
  const [line] = (await once(createInterface(child.stdout!), 'line')) as [string];
  const { url } = JSON.parse(line) as { url: string };
  const client = clientAt(url);

  async function until(isSo: (status: Status) => boolean) {
    for (let status; !isSo((status = await answer(client.status.$get()))); await setTimeout(100)) {
      if (status.job?.error) throw new Error(status.job.error);
    }
  }
  return {
    url,
    client,
    pid: child.pid!,
    until,
    atRest: () => until(({ job }) => !job || !isUnfinished(job)),
    async [Symbol.asyncDispose]() {
      if (child.kill()) await once(child, 'exit');
    },
  };
}
