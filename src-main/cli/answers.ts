import { createInterface } from 'node:readline';
import { pMapIterable } from 'p-map';
import { UserError } from '../system/user-error.ts';
import { complain } from './output.ts';

/** One is embedded while the other is ranked. */
const IN_FLIGHT = { concurrency: 2 };

/** The answers, in the order asked. A question that is refused is reported, and the rest go on. */
export async function* answersTo<Answer>(
  questions: AsyncIterable<string> | string[],
  ask: (question: string) => Promise<Answer>,
) {
  const tryToAsk = (question: string) =>
    ask(question).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      complain(error.message);
    });
  for await (const found of pMapIterable(questions, tryToAsk, IN_FLIGHT)) if (found) yield found;
}

export async function* linesOfInput(): AsyncGenerator<string> {
  for await (const line of createInterface({ input: process.stdin })) if (line.trim() !== '') yield line.trim();
}
