import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { hashlight, scratch, shared } from './harness.ts';

export const flickr = (...parts: string[]): string => shared('data', 'flickr8k', ...parts);

export const splits = parse<{ image: string; split: string }>(readFileSync(flickr('labels.csv')), { columns: true });

export const PHOTO_FOLDER = scratch('photos');

/** Makes the photo folder anew, of links to these photos. */
export function layOut(images: string[]): void {
  rmSync(PHOTO_FOLDER, { recursive: true, force: true });
  mkdirSync(PHOTO_FOLDER, { recursive: true });
  for (const name of images) symlinkSync(flickr('images', name), join(PHOTO_FOLDER, name));
}

/** A trained library of all the photos and captions. It is made once, and others start as copies of it. */
export function masterLibrary(): string {
  const master = scratch('master');
  if (existsSync(master) && hashlight<{ hashing: { bits: number } }>(master, ['status'])[0]!.hashing.bits > 0)
    return master;
  layOut(splits.map(({ image }) => image));
  copyFileSync(flickr('captions.csv'), join(PHOTO_FOLDER, 'captions.csv'));
  hashlight(master, ['index', PHOTO_FOLDER]);
  return master;
}
