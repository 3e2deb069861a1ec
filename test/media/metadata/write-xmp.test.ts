import { chmodSync, existsSync, globSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keywordList, mergeMetadata } from '../../../src-main/media/metadata/merge-metadata.ts';
import { readSidecar } from '../../../src-main/media/metadata/read-sidecar.ts';
import { planSidecar, writeSidecar } from '../../../src-main/media/metadata/write-xmp.ts';
import { shared, temporaryFolder, write } from '../../support/files.ts';
import { bag, hasExifTool, languages, listOf, tagsOf, xmpWith } from '../../support/xmp.ts';

const WANTED = { captions: ['Tom & "Jerry" <b>]]> 東京'], keywords: ['</rdf:li> &amp;', 'Zoë'] };
const [CAPTION] = WANTED.captions;

/** The path of a photo, in a new folder with these files. */
function photoWith(files = {}, name = 'a.jpg') {
  const folder = temporaryFolder();
  for (const [file, content] of Object.entries(files)) write(join(folder, file), content);
  return join(folder, name);
}

async function merge(photo, wanted = WANTED, current = {}) {
  const plan = await planSidecar(photo, 'jpeg', wanted, current);
  await writeSidecar(JSON.parse(JSON.stringify(plan)));
  return plan.path;
}

test.each([
  ['a.jpg', 'jpeg', [], 'a.jpg.xmp'],
  ['a.jpg', 'jpeg', ['a.xmp'], 'a.jpg.xmp'],
  ['a.jpg', 'jpeg', ['a.jpg.XMP'], 'a.jpg.XMP'],
  ['a.CR2', 'cr2', [], 'a.xmp'],
  ['a.CR2', 'cr2', ['a.xmp', 'a.CR2.xmp'], 'a.CR2.xmp'],
])('the preview for %s (%s) beside %j names %s, and writes nothing', async (name, format, others, sidecar) => {
  const photo = photoWith(Object.fromEntries(others.map((other) => [other, xmpWith('')])), name);
  const plan = await planSidecar(photo, format, WANTED, {});
  expect(basename(plan.path).toLowerCase()).toBe(sidecar.toLowerCase());
  expect(plan).toMatchObject({ ...WANTED, isNew: !others.includes(sidecar) });
  expect(readdirSync(dirname(photo))).toHaveLength(others.length);
});

test('a new sidecar hides nothing that is in the file', async () => {
  const own = { description: 'In the file', keywords: [['Animals', 'Dog']] };
  const sidecar = await readSidecar(await merge(photoWith(), WANTED, own));
  expect(sidecar).toEqual({
    description: `In the file\n${CAPTION}`,
    keywords: [...own.keywords, ...WANTED.keywords.map((keyword) => [keyword])],
  });
});

test('there is no plan for what the photo already says', async () => {
  const own = { title: 'A title', description: 'One\nTwo', keywords: [['Animals', 'Dog']] };
  const wanted = { captions: ['a title', 'Two', 'One  Two', ' '], keywords: ['dog', ''] };
  expect(await planSidecar(photoWith(), 'jpeg', wanted, own)).toBeUndefined();
});

test('any text comes back as text, and a second writing adds nothing', async () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' })).map((middle) => `see ${middle} here`);
  const lists = fc.array(text, { minLength: 1, maxLength: 3 });
  const words = (written) =>
    written
      .normalize()
      .replace(/[\s\p{Cc}\ufffe\uffff]/gu, '')
      .toLowerCase();
  const property = fc.asyncProperty(lists, lists, async (captions, keywords) => {
    const photo = photoWith();
    const sidecar = await readSidecar(await merge(photo, { captions, keywords }));
    for (const caption of captions) expect(words(sidecar.description)).toContain(words(caption));
    expect(new Set(keywordList(sidecar).map(words))).toEqual(new Set(keywords.map(words)));
    expect(await planSidecar(photo, 'jpeg', { captions, keywords }, mergeMetadata({}, [sidecar]))).toBeUndefined();
    expect(await planSidecar(photo, 'jpeg', { captions, keywords }, {})).toBeUndefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ['was edited', { 'a.jpg.xmp': xmpWith('') }],
  ['has appeared', {}],
])('a sidecar that %s since the preview is left alone', async (_, files) => {
  const plan = await planSidecar(photoWith(files), 'jpeg', WANTED, {});
  const edited = xmpWith(bag('dc:subject', 'new'));
  write(plan.path, edited);
  await expect(writeSidecar(plan)).rejects.toThrow(/has changed/);
  expect(readFileSync(plan.path, 'utf8')).toBe(edited);
});

test.each([xmpWith('<dc:title>'), xmpWith('<dc:title>a & b;&nope;</dc:title>'), `${xmpWith('')}more`, 'notes'])(
  'a sidecar that cannot be parsed is refused untouched (%#)',
  async (text) => {
    const photo = photoWith({ 'a.jpg.xmp': text });
    await expect(merge(photo)).rejects.toThrow(/Cannot read the sidecar/);
    expect(readFileSync(`${photo}.xmp`, 'utf8')).toBe(text);
  },
);

test('a description is not grown past the limit of a caption', async () => {
  await expect(merge(photoWith(), WANTED, { description: 'a'.repeat(2 ** 16) })).rejects.toThrow(/64 KB/);
});

test.skipIf(process.platform === 'win32')('a sidecar keeps its permissions, and a link stays a link', async () => {
  const photo = photoWith({ real: xmpWith('') });
  const real = join(dirname(photo), 'real');
  chmodSync(real, 0o664);
  symlinkSync(real, `${photo}.xmp`);
  expect(lstatSync(await merge(photo)).isSymbolicLink()).toBe(true);
  expect(lstatSync(real).mode & 0o777).toBe(0o664);
  expect(readFileSync(real, 'utf8')).toContain('Zoë');
});

describe.skipIf(!hasExifTool)('ExifTool reads what was written, and all that was there before,', () => {
  const LISTS = /:(Subject|HierarchicalSubject|TagsList|LastKeywordXMP|CatalogSets)$/;

  async function checkMerges(texts) {
    const photos = texts.map((text) => photoWith({ 'a.jpg.xmp': text }));
    const readAll = () => tagsOf('-G1', '-struct', '-XMP:all', ...photos.map((photo) => `${photo}.xmp`));
    const before = readAll();
    for (const photo of photos) await merge(photo);
    for (const [index, after] of readAll().entries()) {
      const { 'XMP-dc:Description': description, ...others } = before[index];
      for (const [tag, value] of Object.entries(others)) {
        if (!LISTS.test(tag)) expect(after[tag], tag).toEqual(value);
        else expect(listOf(after[tag]), tag).toEqual(expect.arrayContaining([...listOf(value).filter(Boolean), 'Zoë']));
      }
      expect(listOf(after['XMP-dc:Subject']).slice(-2)).toEqual(WANTED.keywords);
      expect(after['XMP-dc:Description'].startsWith(description ?? '')).toBe(true);
      expect(after['XMP-dc:Description'].split(/\r?\n/).at(-1)).toBe(CAPTION);
      expect(await planSidecar(photos[index], 'jpeg', WANTED, {})).toBeUndefined();
    }
  }

  test('however the XMP is laid out', async () => {
    const history = `<d:history xmlns:d="http://darktable.sf.net/"><rdf:Seq><rdf:li d:operation="crop" d:params="ff00"/></rdf:Seq></d:history>`;
    const full = xmpWith(
      languages('dc:description', { 'x-default': 'Old\nlines', de: 'Alt' }) +
        languages('dc:rights', { 'x-default': 'One&#xD;Two\u2028Three' }) +
        bag('dc:subject', 'Dog') +
        bag('lr:hierarchicalSubject', 'Animals|Dog') +
        bag('digiKam:TagsList', 'Animals/Dog') +
        history,
      'xmp:Rating="3" xmp:Label="a&#xA;b"',
    );
    await checkMerges([
      full,
      full.replaceAll('\n', '\r\n'),
      full.replace(/\bdc([:=])/g, 'core$1').replace(/\brdf([:=])/g, 'r$1'),
      xmpWith(languages('dc:description', { de: 'Nur deutsch' })),
      xmpWith('', 'dc:description="Bare" dc:subject="bare"'),
      xmpWith('<dc:description>Bare</dc:description><dc:subject><rdf:Bag/></dc:subject>'),
      '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/></x:xmpmeta>',
    ]);
  });

  const samples = shared('data', 'camera-samples');
  test.skipIf(!existsSync(samples))('in sidecars from real programs', async () => {
    const names = globSync('**/*.xmp', { cwd: samples });
    expect(names.length).toBeGreaterThan(20);
    await checkMerges(names.map((name) => readFileSync(join(samples, name))));
  });
});
