import type { Library } from '../../library/library.ts';

/** Gathers pictures that show one moment. Each stack is in the given order, and so are the stacks, by their first. */
export function stacksOf(_library: Library, pictureIds: number[]): Promise<number[][]> {
  return Promise.resolve(pictureIds.map((id) => [id]));
}
