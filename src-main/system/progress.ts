type Stage = 'download' | 'build' | 'scan' | 'photos' | 'captions' | 'train' | 'codes' | 'export' | 'compare';

export interface Progress {
  stage: Stage;
  done: number;
  /** Zero where it is not known yet. */
  total: number;
  /** Of a step of training. */
  step?: { loss: number; device: string };
}

/** What long work is given: a way to say how far it is, and a way to be stopped. */
export interface Task {
  report: (progress: Progress) => void;
  /** Something that the user should know, in a sentence. */
  note: (text: string) => void;
  signal: AbortSignal;
}

/** For work that is over before anyone would ask how far it is. */
export const UNWATCHED: Task = { report() {}, note() {}, signal: new AbortController().signal };

const LABELS: Record<Stage, string> = {
  download: 'Downloading the model',
  build: 'Preparing the model',
  scan: 'Looking for photos',
  photos: 'Reading photos',
  captions: 'Reading captions',
  train: 'Learning the codes',
  codes: 'Updating the search index',
  export: 'Writing files',
  compare: 'Comparing photos',
};

/** One line for a person, the same in the terminal and in the window. */
export const describeProgress = (progress: Progress, secondsLeft: number | null = null): string =>
  howFar(progress) + (secondsLeft === null ? '' : `, ${howLong(secondsLeft)} left`);

function howLong(seconds: number): string {
  if (seconds < 55) return `${5 * Math.max(1, Math.ceil(seconds / 5))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function howFar({ stage, done, total }: Progress): string {
  const count = (value: number) => value.toLocaleString('en');
  const label = LABELS[stage];
  if (total === 0) return done === 0 ? label : `${label}: ${count(done)}`;
  if (stage === 'download') return `${label}: ${count(Math.round(done / 1e6))} of ${count(Math.round(total / 1e6))} MB`;
  if (stage === 'photos' || stage === 'captions' || stage === 'export')
    return `${label}: ${count(done)} of ${count(total)}`;
  return `${label}: ${count(Math.floor((100 * done) / total))}%`;
}
