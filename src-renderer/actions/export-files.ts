import { groupByReason } from '../../src-main/system/problem-groups.ts';
import { describeProgress } from '../../src-main/system/progress.ts';
import type { AppState } from '../app/app-state.svelte.ts';
import { answer, byId, engine, resultOf } from '../engine.ts';
import { counted, numeral } from '../wording.ts';
import FailureList from './FailureList.svelte';

/** Says how it went, with a way to see the files that failed. */
export function report({ notices, overlays }: AppState, text: string, failed: { path: string; reason: string }[]) {
  if (failed.length === 0) return notices.say(text);
  overlays.open(FailureList, {
    text,
    count: failed.length,
    groups: groupByReason({ skipped: failed, warnings: [] }, 50),
  });
}

/** Copies of the originals, or with a `side`, JPEGs no larger than that. */
export async function exportFiles(app: AppState, json: { photoIds: number[]; folder: string; side?: number }) {
  const job = await answer(engine.export.files.$post({ json }));
  let isStopped = false;
  const stop = () => ((isStopped = true), engine.jobs[':id'].cancel.$post(byId(job.id)));
  const notice = app.notices.hold('Exporting…', { label: 'Stop', run: stop });
  try {
    const { written, withPosition, failed } = await resultOf(engine, job, ({ progress, secondsLeft }) => {
      if (progress) notice.text = describeProgress(progress, secondsLeft);
    });
    const warning = withPosition > 0 ? ` ${numeral(withPosition)} of them can tell where the photo was taken.` : '';
    report(app, `Exported ${counted(written.length, 'file')} to ${json.folder}.${warning}`, failed);
  } catch (error) {
    if (!isStopped) throw error;
    app.notices.say(`The export was stopped. What had been written is in ${json.folder}.`);
  } finally {
    app.notices.dismiss(notice);
  }
}
