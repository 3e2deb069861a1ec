type Stage = 'download' | 'build' | 'scan' | 'photos' | 'captions' | 'train' | 'codes';

export interface Progress {
  stage: Stage;
  done: number;
  /** Zero where it is not known yet. */
  total: number;
}

/** What long work is given: a way to say how far it is, and a way to be stopped. */
export interface Task {
  report: (progress: Progress) => void;
  /** Something that the user should know, in a sentence. */
  note: (text: string) => void;
  signal: AbortSignal;
}

const LABELS: Record<Stage, string> = {
  download: 'Downloading the model',
  build: 'Preparing the model',
  scan: 'Looking for photos',
  photos: 'Reading photos',
  captions: 'Reading captions',
  train: 'Learning the codes',
  codes: 'Updating the search index',
};

/** One line for a person, the same in the terminal and in the window. */
export function describeProgress({ stage, done, total }: Progress): string {
  const count = (value: number) => value.toLocaleString('en');
  const label = LABELS[stage];
  if (total === 0) return done === 0 ? label : `${label}: ${count(done)}`;
  if (stage === 'download') return `${label}: ${count(Math.round(done / 1e6))} of ${count(Math.round(total / 1e6))} MB`;
  if (stage === 'photos' || stage === 'captions') return `${label}: ${count(done)} of ${count(total)}`;
  return `${label}: ${count(Math.floor((100 * done) / total))}%`;
}
