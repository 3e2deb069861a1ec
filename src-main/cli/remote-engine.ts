import type { Places } from '../engine/engine.ts';
import type { Job } from '../engine/jobs.ts';
import { answer, type Client, clientAt, EngineGone, type Status } from '../server/client.ts';
import { connect, type Connection } from '../server/connection.ts';
import { UserError } from '../system/user-error.ts';
import { ProgressLine } from './progress-line.ts';

const MOST_RECONNECTIONS = 20;

/** The engine as a command sees it. If another process's engine quits, this one takes over and asks again. */
export class RemoteEngine implements AsyncDisposable {
  readonly #places: Places;
  #connection: Promise<Connection>;

  constructor(places: Places) {
    this.#places = places;
    this.#connection = connect(places);
  }

  async ask<Result>(request: (client: Client) => Promise<Result>): Promise<Result> {
    for (let tries = 0; ; tries++) {
      const used = this.#connection;
      const { url, isOwn } = await used;
      try {
        return await request(clientAt(url));
      } catch (error) {
        if (!(error instanceof EngineGone) || isOwn || tries === MOST_RECONNECTIONS) throw error;
        if (this.#connection === used) this.#connection = connect(this.#places);
      }
    }
  }

  status(): Promise<Status> {
    return this.ask((client) => answer(client.status.$get()));
  }

  /** Starts a job, and shows its progress until it ends. */
  async runJob(start: (client: Client) => Promise<Job>): Promise<void> {
    using line = new ProgressLine();
    await this.ask(async (client) => {
      let job = await start(client);
      if (!(await this.#connection).isOwn)
        line.say('The Hashlight that has this library open does this. `hashlight cancel` stops it.');
      for (let said = 0; job.state === 'waiting' || job.state === 'running'; said = job.notes.length) {
        job = await answer(client.jobs[':id'].$get({ param: { id: job.id } }));
        for (const note of job.notes.slice(said)) line.say(note);
        if (job.state === 'running' && job.progress) line.show(job.progress);
      }
      if (job.state !== 'done') throw new UserError(job.error ?? 'It was cancelled.');
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const connection = await this.#connection.catch(() => undefined);
    await connection?.[Symbol.asyncDispose]();
  }
}
