import type { Encoder } from '../encoders/encoder.ts';
import { readTerms } from '../encoders/vocabulary.ts';
import { chunks, dot, mean } from '../system/matrix.ts';
import type { Task } from '../system/progress.ts';
import { Random } from '../system/random.ts';
import { TopK } from '../system/top-k.ts';
import type { Catalogue } from './catalogue.ts';
import type { Library } from './library.ts';
import { sentenceScore } from './sentence-score.ts';
import { recall, remember } from './settings.ts';
import { tokensOf } from './words/tokens.ts';

/** What a library's captions have taught of it. docs/ranking.md gives the method. */
export interface Lessons {
  /** The share of the captions that fit their own pictures. */
  agreement: number;
  /** From 0 to 1: how far a caption's words are believed. */
  trust: number;
  meanLift: number;
  meanLevel: number;
  /** Of the library that they were learned from, and the first ids of its two samples. */
  stamp: string;
  sketch: number[][];
}

/** At most this many pictures and captions serve as the references. */
const [PICTURE_BANK, CAPTION_BANK] = [6_000, 18_000];
const [NEIGHBOURS, SKETCH, AT_ONCE, JUDGED_AT_ONCE] = [16, 200, 4_096, 1_024];
/** A caption whose level is above this fits too many photos to say much of one. */
const ORDINARY_LEVEL = 0.08;

interface Caption {
  textId: number;
  pictureId: number;
  hub: number;
  text: string;
}

/**
 * Works out each caption's level, which is how well it fits photos in general, and each picture's lift, which is how
 * well other photos' captions fit it. All are worked out again only when the references have changed by a tenth.
 */
export async function learnFromCaptions(library: Library, encoder: Encoder, task: Task): Promise<void> {
  const { catalogue, embeddings } = library;
  const before = recall(catalogue, 'lessons');
  // Where there are no captions, a new picture changes nothing.
  const stamp = catalogue.value<string>`
    SELECT iif(count(*) = 0, 'none',
      json_array(count(*), total(picture_id * text_id % 9973), (SELECT count(*) || ' ' || max(id) FROM pictures)))
    FROM captions JOIN photos ON photos.id = photo_id`!;
  if (stamp === before.stamp) return;

  const pictureIds = steadySample(embeddings.image.table.ids);
  const captions = sampleCaptions(library);
  const sketch = [pictureIds, captions.map(({ pictureId, textId }) => pictureId * textId)].map((ids) =>
    ids.slice(0, SKETCH),
  );
  const isOutdated = sketch.some((ids, side) => ids.length < SKETCH || overlap(ids, before.sketch[side]) < 0.9);
  catalogue.transaction(() => {
    if (isOutdated)
      catalogue.execute('UPDATE pictures SET lift = NULL WHERE lift NOTNULL; UPDATE texts SET level = NULL');
    remember(catalogue, 'lessons', { ...before, stamp: '', sketch: isOutdated ? sketch : before.sketch });
  });

  const judged = await judge(library, captions);
  if (captions.length > 0) await fillLevels(library, encoder, pictureIds, task);
  if (judged.textIds.size > 0) await fillLifts(library, encoder, judged.textIds, task);
  remember(catalogue, 'lessons', {
    ...recall(catalogue, 'lessons'),
    agreement: judged.agreement,
    trust: judged.trust,
    meanLift: catalogue.value<number | null>`SELECT avg(lift) FROM pictures` ?? 0,
    meanLevel: catalogue.value<number | null>`SELECT avg(level) FROM texts` ?? 0,
    stamp,
  });
}

/** A sample that changes no more than the ids do. */
function steadySample(ids: Iterable<number>): number[] {
  const top = new TopK(PICTURE_BANK);
  for (const id of ids) top.offer(id, new Random(id + 1).uniform());
  return top.best().map(({ id }) => id);
}

const overlap = (ids: number[], others: number[] = []) => new Set(ids).intersection(new Set(others)).size / ids.length;

/** As many from each picture as there is room for, the longest first. */
function sampleCaptions({ catalogue }: Library): Caption[] {
  const captioned = steadySample(catalogue.json<number[]>`
    SELECT json_group_array(DISTINCT picture_id) FROM photos WHERE picture_id NOTNULL AND id IN (SELECT photo_id FROM captions)`);
  return captioned.flatMap(
    (id) => catalogue.all<Caption>`
      SELECT DISTINCT text_id AS textId, picture_id AS pictureId, hub, text
      FROM photos JOIN captions ON photo_id = photos.id JOIN texts ON texts.id = text_id JOIN pictures ON pictures.id = picture_id
      WHERE picture_id = ${id} ORDER BY length(text) DESC, text LIMIT ${Math.floor(CAPTION_BANK / captioned.length)}`,
  );
}

/** Which captions fit their own pictures. */
async function judge({ embeddings }: Library, captions: Caption[]) {
  const agreeing = new Set<Caption>();
  for (const group of chunks(captions, JUDGED_AT_ONCE)) {
    const texts = await embeddings.text.byId(group.map(({ textId }) => textId));
    const pictures = await embeddings.image.byId(group.map(({ pictureId }) => pictureId));
    for (const caption of group) {
      const [text, picture] = [texts.get(caption.textId), pictures.get(caption.pictureId)];
      if (text && picture && sentenceScore(dot(text, picture), caption.hub) > 0) agreeing.add(caption);
    }
  }
  // A diary entry fits no picture and is not wrong, so only captions about things that can be seen count against them all.
  const visible = new Set(captions.length > 0 ? tokensOf((await readTerms()).join(' ')) : []);
  const descriptions = captions.filter(({ text }) => {
    const words = tokensOf(text).filter((word) => word.length > 2 && !/^(the|and|with)$/.test(word));
    return words.filter((word) => visible.has(word)).length >= Math.max(2, 0.6 * words.length);
  });
  const share = (descriptions.filter((caption) => agreeing.has(caption)).length + 2) / (descriptions.length + 2);
  return {
    textIds: new Set(agreeing.values().map(({ textId }) => textId)),
    agreement: agreeing.size / Math.max(1, captions.length),
    trust: Math.min(1, Math.max(0, (share - 0.1) / 0.2)),
  };
}

async function fillLevels(
  { catalogue, embeddings }: Library,
  encoder: Encoder,
  pictureIds: number[],
  { signal, report }: Task,
) {
  const waiting = catalogue.json<number[]>`SELECT json_group_array(id) FROM texts WHERE level ISNULL`;
  if (waiting.length === 0) return;
  const bank = (await embeddings.image.read(pictureIds)).embeddings;
  for (const [index, group] of chunks(waiting, AT_ONCE).entries()) {
    report({ stage: 'codes', done: index * AT_ONCE, total: waiting.length });
    const { ids, embeddings: rows } = await embeddings.text.read(group);
    const closest = await encoder.closestIn({ rows, bank, count: NEIGHBOURS }, signal);
    catalogue.transaction(() =>
      closest.forEach((pictures, row) => {
        catalogue.run`UPDATE texts SET level = ${mean(pictures.map(({ score }) => score))} WHERE id = ${ids[row]!}`;
      }),
    );
  }
}

async function fillLifts(library: Library, encoder: Encoder, textIds: Set<number>, task: Task) {
  const { catalogue, embeddings } = library;
  const waiting = catalogue.json<number[]>`SELECT json_group_array(id) FROM pictures WHERE lift ISNULL`;
  if (waiting.length === 0) return;
  const bank = await embeddings.text.read(textIds);
  const levelOf = (id: number) => catalogue.value<number>`SELECT level FROM texts WHERE id = ${id}` ?? 0;
  const handicaps = Float32Array.from(bank.ids, (id) => Math.max(0, levelOf(id) - ORDINARY_LEVEL));
  const neighbours = Math.round(NEIGHBOURS * Math.sqrt(Math.max(1, bank.ids.length / PICTURE_BANK)));
  for (const [index, group] of chunks(waiting, AT_ONCE).entries()) {
    task.report({ stage: 'codes', done: index * AT_ONCE, total: waiting.length });
    const { ids, embeddings: rows } = await embeddings.image.read(group);
    // A few to spare, since a picture's own captions do not count.
    const closest = await encoder.closestIn(
      { rows, bank: bank.embeddings, handicaps, count: neighbours + 8 },
      task.signal,
    );
    catalogue.transaction(() =>
      closest.forEach((captions, row) => {
        const own = textsOfPicture(catalogue, ids[row]!);
        const scores = captions.filter(({ id }) => !own.has(bank.ids[id]!)).map(({ score }) => score);
        catalogue.run`
          UPDATE pictures SET lift =
            (SELECT total(max(0, value - hub)) FROM json_each(${JSON.stringify(scores.slice(0, neighbours))})) / ${neighbours}
          WHERE id = ${ids[row]!}`;
      }),
    );
  }
}

const textsOfPicture = (catalogue: Catalogue, id: number) =>
  new Set(
    catalogue.column<number>`SELECT text_id FROM photos JOIN captions ON photo_id = photos.id WHERE picture_id = ${id}`,
  );
