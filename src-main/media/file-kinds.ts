import { basename, extname } from 'node:path';

const ending = (extensions: string) => new RegExp(`\\.(${extensions.replaceAll(' ', '|')})$`, 'i');

const RAW = ending('dng cr2 cr3 crw nef nrw arw sr2 srf raf orf rw2 rwl pef srw 3fr fff iiq erf kdc dcr mrw mos x3f');
const DEVELOPED = ending('jpe?g jpe jfif png webp avif gif tiff? hei[cf] hif jxl bmp psd');
/** Films and their posters, editors' settings, half-made files and backups, documents, and stores. */
const OTHER = ending(
  'mp4 m4v mov avi mts m2ts mkv wmv mpe?g 3gp webm lrv thm mp3 m4a wav aae pp3 dop on1 cos cop cot cof lrprev ' +
    'part partial crdownload download te?mp bak \\w+_original \\w+_exiftool_tmp \\w+~ ' +
    'pdf html? xml docx? xlsx? zip gz ini log lock db sqlite(-\\w+)? lrcat-\\w+ lance manifest txn arrow',
);

// A file's content says what it is. Its name only says what to expect, and whether a failure is worth a mention.

export const isRawName = (name: string): boolean => RAW.test(name);

export const isPictureName = (name: string): boolean => DEVELOPED.test(name) || RAW.test(name);

export const isNeverAPhoto = (name: string): boolean => OTHER.test(name);

export const withoutExtension = (name: string): string => name.slice(0, name.length - extname(name).length);

/** A name as people compare names: whatever its letter case, Unicode form or kind of slash. */
export const comparableName = (name: string): string => name.normalize().toLowerCase().replaceAll('\\', '/');

export const stemOf = (path: string): string => comparableName(withoutExtension(basename(path)));
