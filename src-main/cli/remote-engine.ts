import type { Places } from '../engine/engine.ts';
import type { Job } from '../engine/jobs.ts';
import { answer, type Client, clientAt, EngineGone, resultOf, type Status } from '../server/client.ts';
import { connect, type Connection } from '../server/connection.ts';
import { places } from './program.ts';
import { ProgressLine } from './progress-line.ts';

const MOST_RECONNECTIONS = 20;

/** The engine as a command sees it. If another process's engine quits, this one takes over and asks again. */
export class RemoteEngine implements AsyncDisposable {
  readonly #places: Places;
  #connection: Promise<Connection>;

  constructor(places: Places, options?: Parameters<typeof connect>[1]) {
    this.#places = places;
    this.#connection = connect(places, options);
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
  async runJob<Result>(start: (client: Client) => Promise<Job<Result>>): Promise<Result> {
    using line = new ProgressLine();
    return this.ask(async (client) => {
      const started = await start(client);
      if (!(await this.#connection).isOwn)
        line.say('The Hashlight that has this library open does this. `hashlight cancel` stops it.');
      let said = 0;
      return resultOf(client, started, ({ notes, state, progress, secondsLeft }) => {
        while (said < notes.length) line.say(notes[said++]!);
        if (state === 'running' && progress) line.show(progress, secondsLeft);
      });
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const connection = await this.#connection.catch(() => undefined);
    await connection?.[Symbol.asyncDispose]();
  }
}

export async function withEngine(
  work: (engine: RemoteEngine) => Promise<unknown>,
  { willSearch = false } = {},
): Promise<void> {
  await using engine = new RemoteEngine(places(), { willSearch });
  await work(engine);
}
