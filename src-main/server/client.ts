import { hc, type InferResponseType, parseResponse } from 'hono/client';
import type { Job } from '../engine/jobs.ts';
import { UserError } from '../system/user-error.ts';
import type { Api } from './api.ts';

// This module runs in the window as well as in Node.

/** Nothing answered at the engine's address: it has quit, or died. */
export class EngineGone extends Error {
  override message = "Hashlight's engine is not running.";
}

export type Client = ReturnType<typeof clientAt>;
export type Status = InferResponseType<Client['status']['$get']>;
export type Found = InferResponseType<Client['search']['$post']>;
export type FolderListing = InferResponseType<Client['folders']['$get']>;
export type Photo = InferResponseType<Client['photos']['$post']>[number];

async function fetchOrThrow(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request).catch((cause: unknown) => {
    throw request[1]?.signal?.aborted ? cause : new EngineGone(undefined, { cause });
  });
  if (response.ok) return response;
  // Another engine has the port now, with a token of its own.
  if (response.status === 401) throw new EngineGone();
  const { error } = (await response.json()) as { error: string };
  throw response.status < 500 ? new UserError(error) : new Error(error);
}

/** `address` is the one that `hashlight serve` prints, token included. A request that fails rejects. */
export const clientAt = (address: string) => hc<Api>(new URL('api', address).href, { fetch: fetchOrThrow });

/** The body of a request's answer. */
export const answer = parseResponse;

/** Follows a job to its end. It rejects if the job fails or is cancelled. */
export async function resultOf<Result>(client: Client, started: Job<Result>, onChange?: (job: Job) => void) {
  let job: Job = started;
  do {
    job = await parseResponse(client.jobs[':id'].$get({ param: { id: job.id } }));
    onChange?.(job);
  } while (job.state === 'waiting' || job.state === 'running');
  if (job.state !== 'done') throw new UserError(job.error ?? 'It was cancelled.');
  return job.result as Result;
}
