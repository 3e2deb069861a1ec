import { z } from 'zod';
import { UserError } from '../system/user-error.ts';

const photosSchema = z.object({ path: z.string(), width: z.int(), height: z.int(), offline: z.boolean() }).array();

export type EngineRequests = ReturnType<typeof engineAt>;

/** The little that the shell asks of the engine. A request that fails rejects with a sentence for the user. */
export function engineAt(address: string) {
  async function ask(route: string, body?: object): Promise<Response> {
    const post = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${address}api/${route}`, post).catch((cause: unknown) => {
      throw new UserError("Hashlight's engine did not answer. Try again in a moment.", { cause });
    });
    if (!response.ok) throw new UserError(z.object({ error: z.string() }).parse(await response.json()).error);
    return response;
  }
  const bytesAt = async (route: string) => Buffer.from(await (await ask(route)).arrayBuffer());

  return {
    library: async () => z.object({ library: z.string() }).parse(await (await ask('status')).json()).library,
    addFolders: (folders: string[]) => ask('jobs/update', { folders }),
    photos: async (photoIds: number[]) => photosSchema.parse(await (await ask('photos', { photoIds })).json()),
    jpeg: (photoId: number, side: number) => bytesAt(`photos/${z.int().parse(photoId)}/preview?side=${side}`),
    thumbnail: (photoId: number) => bytesAt(`photos/${z.int().parse(photoId)}/thumbnail`),
  };
}
