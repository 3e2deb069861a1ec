import type { Vocabulary } from '../../encoders/vocabulary.ts';
import { dot, indices, type Matrix, mean, rowOf } from '../../system/matrix.ts';
import { topOf } from '../../system/top-k.ts';

/** How many of a cluster's closest terms could name it. */
const FITTING = 8;
/** How much it counts against a term that it fits the other clusters too. */
const COMMONNESS = 0.5;
/** The cosine from which two terms say much the same. */
const SYNONYMS = 0.9;

/** A term for each centre, with no two alike. Earlier ones choose first, and one may be left with none. */
export function nameClusters(centres: Matrix, { terms, embeddings }: Vocabulary): (string | undefined)[] {
  const fits = indices(centres.rows).map((row) =>
    terms.map((_, id) => dot(rowOf(centres, row), rowOf(embeddings, id))),
  );
  const usual = terms.map((_, id) => mean(fits.map((fit) => fit[id]!)));
  const taken: number[] = [];
  const isFresh = (id: number) =>
    taken.every((other) => dot(rowOf(embeddings, id), rowOf(embeddings, other)) < SYNONYMS);
  return fits.map((fit) => {
    const scores = fit.map((cosine, id) => cosine - COMMONNESS * usual[id]!);
    const chosen = topOf(scores, FITTING).find(({ id }) => isFresh(id));
    if (chosen) taken.push(chosen.id);
    return chosen && terms[chosen.id];
  });
}
