import type { AppState } from '../app/app-state.svelte.ts';
import { answer, engine } from '../engine.ts';
import { follow } from '../jobs.ts';
import { counted, numeral } from '../wording.ts';
import FailureList from './FailureList.svelte';

/** Says how it went, and lists the files that failed. */
export function report({ notices, overlays }: AppState, text: string, failed: { path: string; reason: string }[]) {
  if (failed.length === 0) notices.say(text);
  else overlays.open(FailureList, { text, failed });
}

/** Copies of the originals, or with a `side`, JPEGs no larger than that. */
export async function exportFiles(app: AppState, json: { photoIds: number[]; folder: string; side?: number }) {
  const [job, stop] = [await answer(engine.export.files.$post({ json })), new AbortController()];
  const notice = app.notices.hold('Exporting…', { label: 'Stop', run: () => stop.abort() });
  try {
    const { written, withPosition, failed } = await follow(job, stop.signal, (text) => (notice.text = text));
    const warning = withPosition > 0 ? ` ${numeral(withPosition)} of them can tell where the photo was taken.` : '';
    report(app, `Exported ${counted(written.length, 'file')} to ${json.folder}.${warning}`, failed);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    app.notices.say(`The export was stopped. What had been written is in ${json.folder}.`);
  } finally {
    app.notices.dismiss(notice);
  }
}
