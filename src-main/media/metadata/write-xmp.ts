import { hash } from 'node:crypto';
import { constants, existsSync } from 'node:fs';
import { access, chmod, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Element } from '@xmldom/xmldom';
import { LIMITS } from '../../system/limits.ts';
import { replaceFile } from '../../system/replace-file.ts';
import { fileProblem, UserError } from '../../system/user-error.ts';
import { withoutExtension } from '../file-kinds.ts';
import { type Format, isRaw } from '../pictures/formats.ts';
import { withoutRepeats } from './keywords.ts';
import { keywordList } from './merge-metadata.ts';
import type { Metadata } from './metadata.ts';
import { reconcile } from './reconcile.ts';
import { sidecarRoot, sidecarText } from './sidecar-file.ts';
import { comparableText, oneLine, tidyText } from './written-text.ts';
import { KEYWORD_TREES, propertiesOf, textsIn } from './xmp-document.ts';
import { addToDescription, addToList, EMPTY_XMP, serialise } from './xmp-edit.ts';
import { readXmp } from './xmp.ts';

interface Additions {
  captions: string[];
  keywords: string[];
}

/** What writing would add to which sidecar. */
export interface SidecarPlan extends Additions {
  path: string;
  isNew: boolean;
  /** What the photo says elsewhere and the sidecar must repeat, since programs read its fields in place of those. */
  carried: Pick<Metadata, 'description' | 'keywords'>;
  /** Of the sidecar's text when the plan was made. */
  digest?: string;
}

/** darktable and digiKam read `photo.cr2.xmp`. Lightroom reads `photo.xmp`, and only beside a RAW. */
function sidecarPath(photoPath: string, format: Format): string {
  const name = basename(photoPath);
  const bases = isRaw(format) ? [name, withoutExtension(name)] : [name];
  const spellings = bases
    .flatMap((base) => [base, base.normalize('NFC'), base.normalize('NFD'), base.toLowerCase()])
    .flatMap((base) => [`${base}.xmp`, `${base}.XMP`])
    .map((spelling) => join(dirname(photoPath), spelling));
  return spellings.find((path) => existsSync(path)) ?? join(dirname(photoPath), `${bases.at(-1)}.xmp`);
}

async function openSidecar(path: string): Promise<{ text: string; root: Element; digest?: string }> {
  const found = existsSync(path) ? await sidecarText(path).catch(refusal(path)) : undefined;
  const text = found?.trim() ? found : EMPTY_XMP;
  const digest = found === undefined ? undefined : hash('sha256', found);
  return { text, root: sidecarRoot(path, text), digest };
}

const WRITE_PROBLEMS: Record<string, string> = {
  EACCES: 'You do not have permission to change it.',
  EPERM: 'You do not have permission to change it.',
  EROFS: 'Its drive is read-only.',
  ENOSPC: 'Its drive is full.',
  ENOENT: 'Its folder cannot be reached.',
};

const refusal =
  (path: string) =>
  (error: NodeJS.ErrnoException): never => {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot write the sidecar ${path}. ${WRITE_PROBLEMS[error.code ?? ''] ?? fileProblem(error)}`);
  };

/** Those of the texts that are not among the known ones, each once. */
function newAmong(texts: string[], known: string[]): string[] {
  const present = new Set(known.map(comparableText));
  return withoutRepeats(texts, comparableText).filter((text) => !present.has(comparableText(text)));
}

/** A caption is already there if it is one of the texts, or if each of its lines is a line of theirs. */
function newCaptions(captions: string[], known: string[]): string[] {
  const lines = known.flatMap((text) => text.split('\n'));
  const hasNewLine = (caption: string) => newAmong(caption.split('\n').filter(tidyText), lines).length > 0;
  return newAmong(captions, known).filter(hasNewLine);
}

/** XML cannot hold half of a surrogate pair, nor these two code points. */
const fitForXml = (text: string) => text.toWellFormed().replace(/[\ufffe\uffff]/g, '');

/** Previews a merge, and writes nothing. `current` is the photo's merged metadata. No plan means nothing to add. */
export async function planSidecar(
  photoPath: string,
  format: Format,
  wanted: Additions,
  current: Metadata,
): Promise<SidecarPlan | undefined> {
  const path = sidecarPath(photoPath, format);
  const { root, digest } = await openSidecar(path);
  const [properties, inSidecar] = [propertiesOf(root), reconcile({ xmp: [readXmp(root)] })];
  const [descriptions, subjects] = [textsIn(properties, 'dc:description'), textsIn(properties, 'dc:subject')];

  const known = [...descriptions, current.description ?? '', current.title ?? ''];
  const captions = newCaptions(
    wanted.captions.flatMap((text) => tidyText(fitForXml(text)) ?? []),
    known,
  );
  const keywords = newAmong(
    wanted.keywords.flatMap((text) => oneLine(fitForXml(text)) ?? []),
    [...subjects, ...keywordList(inSidecar), ...keywordList(current)],
  );
  if (!captions.length && !keywords.length) return undefined;

  const carried: SidecarPlan['carried'] = {};
  if (captions.length && !inSidecar.description) carried.description = current.description;
  else if (captions.length && !descriptions.length) carried.description = inSidecar.description;
  if (keywords.length && !subjects.length) carried.keywords = current.keywords ?? inSidecar.keywords;

  const description = [descriptions[0], carried.description, ...captions].filter(Boolean).join('\n');
  if (
    captions.length &&
    [description, ...wanted.captions].some((text) => Buffer.byteLength(text) > LIMITS.captionBytes)
  ) {
    throw new UserError(`The description in ${path} would be longer than 64 KB. Shorten or remove some captions.`);
  }
  return { path, isNew: digest === undefined, captions, keywords, carried, digest };
}

/** darktable and digiKam read their own hierarchical list in place of the flat one, so each that is there is kept up. */
function addKeywords(root: Element, paths: string[][]): void {
  const properties = propertiesOf(root);
  const hasLevels = paths.some((path) => path.length > 1);
  addToList(root, 'dc:subject', newAmong(keywordList({ keywords: paths }), textsIn(properties, 'dc:subject')));
  for (const [name, separator] of KEYWORD_TREES) {
    if (!properties.has(name) && !(hasLevels && name === 'lr:hierarchicalSubject')) continue;
    const writable = paths.filter((path) => !path.some((level) => level.includes(separator)));
    addToList(
      root,
      name,
      newAmong(
        writable.map((path) => path.join(separator)),
        textsIn(properties, name),
      ),
    );
  }
}

/** Carries out a plan in one step, unless the sidecar has changed since it was made. */
export async function writeSidecar({ path, captions, keywords, carried, digest }: SidecarPlan): Promise<void> {
  const sidecar = await openSidecar(path);
  if (sidecar.digest !== digest) {
    throw new UserError(`The sidecar ${path} has changed since the preview, and was left as it is. Try again.`);
  }
  addToDescription(sidecar.root, [...(carried.description ? [fitForXml(carried.description)] : []), ...captions]);
  const paths = [...(carried.keywords ?? []), ...keywords.map((keyword) => [keyword])];
  addKeywords(
    sidecar.root,
    paths.map((levels) => levels.map(fitForXml)),
  );
  await save(path, serialise(sidecar.root, sidecar.text)).catch(refusal(path));
}

/** A sidecar that is a link stays one, and one that is read-only stays unwritten. */
async function save(path: string, text: string): Promise<void> {
  if (!existsSync(path)) return replaceFile(path, text);
  await access(path, constants.W_OK);
  const { mode } = await stat(path);
  await replaceFile(await realpath(path), text, mode);
  // The umask may have taken away a group's right to write. Some drives keep no permissions, and refuse.
  await chmod(path, mode).catch(() => undefined);
}
