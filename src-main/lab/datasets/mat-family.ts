import { basename, dirname } from 'node:path';
import { UserError } from '../../system/user-error.ts';
import { DatasetFiles } from './dataset-files.ts';

/** A part of a DCMH or CIRH release, as in `mirflickr25k-iall-vgg.mat`: the family, the part, and perhaps a variant. */
const PART = /^(.*?)[-_](iall|xall|yall|lall|fall|train|query|database)((?:-\w+)*)\.mat$/i;

export interface MatFamily {
  name: string;
  /** Whether it is one file that holds everything. */
  isWhole: boolean;
  files: string[];
}

function describe(path: string) {
  const [, name = basename(path).replace(/\.mat$/i, ''), part = '', variant = ''] = PART.exec(basename(path)) ?? [];
  // `xall` takes the place of `iall`.
  return { path, name, part: part.toLowerCase().replace('xall', 'iall'), variant };
}

/** The one family of MAT files in a folder, if there is any. */
export function matFamilyIn(files: DatasetFiles): MatFamily | undefined {
  const families = [...Map.groupBy(files.matching(/\.mat$/).map(describe), ({ name }) => name).values()];
  if (families.length > 1)
    throw several(
      files,
      'data sets',
      families.map(([first]) => first!.path),
    );
  return families[0] && familyOf(files, families[0][0]!.name);
}

/** The family of a file. Its other parts lie beside it or, where each has a folder named after it, beside its folder. */
export function matFamilyOf(path: string): MatFamily {
  const { name, part } = describe(path);
  if (!part) return { name, isWhole: true, files: [path] };
  const hasOwnFolder = /^[ixyl]all$/i.test(basename(dirname(path)));
  return familyOf(
    new DatasetFiles(hasOwnFolder ? dirname(dirname(path)) : dirname(path), { recursive: hasOwnFolder }),
    name,
    path,
  );
}

function familyOf(files: DatasetFiles, name: string, named?: string): MatFamily {
  // `fall` lists the pictures' file names, which are not needed.
  const members = files
    .matching(/\.mat$/)
    .map(describe)
    .filter((file) => file.name === name && file.part !== 'fall');
  const wanted = named === undefined ? '' : describe(named).variant;
  const chosen = [...Map.groupBy(members, ({ part }) => part).values()].map((options) => {
    const tests = [
      ({ path }: Member) => path === named,
      ({ variant }: Member) => variant === wanted,
      ({ variant }: Member) => variant === '',
      () => true,
    ];
    const fitting = tests.map((test) => options.filter(test)).find((found) => found.length > 0)!;
    if (fitting.length > 1)
      throw several(
        files,
        'files for one part',
        fitting.map(({ path }) => path),
      );
    return fitting[0]!;
  });
  return { name, isWhole: chosen.every(({ part }) => !part), files: chosen.map(({ path }) => path) };
}

type Member = ReturnType<typeof describe>;

const several = (files: DatasetFiles, what: string, paths: string[]) =>
  new UserError(
    `${files.root} holds several ${what}. Name one: ${paths.map((path) => files.shortName(path)).join(', ')}.`,
  );
