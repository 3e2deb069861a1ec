import { answer } from '../server/client.ts';
import { groupByReason } from '../system/problem-groups.ts';
import { print } from './output.ts';
import type { RemoteEngine } from './remote-engine.ts';

const FILES_A_REASON = 10;

export async function printStatus(engine: RemoteEngine, json: boolean | undefined): Promise<void> {
  const { library, folders, photos, offline, captions, hashing } = await engine.status();
  const problems = await engine.ask((client) => answer(client.problems.$get()));
  const count = (value: number) => value.toLocaleString('en');
  print(json, { photos, captions, offline, ...problems, hashing, folders, library }, [
    `Library   ${library}`,
    ...folders.map((folder) => `Folder    ${folder}`),
    `Photos    ${count(photos)}${offline > 0 ? ` (${count(offline)} offline)` : ''}`,
    `Captions  ${count(captions)}`,
    `Codes     ${hashing.bits > 0 ? `${hashing.method}, ${hashing.bits} bits` : 'not trained yet'}`,
    `Skipped   ${count(problems.skipped.length)}`,
    ...groupByReason(problems, FILES_A_REASON).flatMap(({ reason, lines }) => [
      '',
      reason,
      ...lines.map((line) => `  ${line}`),
    ]),
  ]);
}
