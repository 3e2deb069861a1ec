import { hc, type InferResponseType } from 'hono/client';
import { UserError } from '../system/user-error.ts';
import type { Api } from './api.ts';

// This module runs in the window as well as in Node.

/** Nothing answered at the engine's address: it has quit, or died. */
export class EngineGone extends Error {
  override message = "Hashlight's engine is not running.";
}

export type Client = ReturnType<typeof clientAt>;
export type Status = InferResponseType<Client['status']['$get']>;
export type Problems = InferResponseType<Client['problems']['$get']>;
export type Description = InferResponseType<Client['describe']['$post']>;
export type FolderListing = InferResponseType<Client['folders']['$get']>;
export type Photo = InferResponseType<Client['photos']['$get']>[number];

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
export { parseResponse as answer } from 'hono/client';
