// Searches for the large libraries. None is a caption of the photos that those are made from.
import { Random } from '../src-main/system/random.ts';
import { scenes } from './ade20k.ts';

const random = new Random(2);
const objects = [...new Set(scenes.flatMap((scene) => Object.keys(scene.objects)))];
const descriptions = scenes.flatMap((scene) => scene.descriptions).map((text) => text.replace(/\s+/g, ' '));

/** ADE20K's object names and descriptions, in turn. */
export const SEARCHES = random
  .sample(objects, 100)
  .flatMap((object) => [object, random.pick(descriptions).slice(0, 200)]);

const FILTERS = [
  'in 2019',
  'rating:4+',
  'camera:canon',
  'in Lisbon',
  'orientation:portrait',
  'in July',
  'iso:>1000 after:2015',
  'folder:2012',
  'in summer 2021 rating:5',
  '-grass',
  'Paris',
];

export const FILTERED_SEARCHES = SEARCHES.map((text, at) => `${text} ${FILTERS[at % FILTERS.length]}`);
