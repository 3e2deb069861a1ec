import type { Vocabulary } from '../../encoders/vocabulary.ts';
import { dot, indices, type Matrix, mean, rowOf } from '../../system/matrix.ts';
import { topOf } from '../../system/top-k.ts';

/** How many of a cluster's best terms could name it. */
const FITTING = 3;
/** How much it counts against a term that it fits the other clusters too. */
const COMMONNESS = 0.4;
/** A long term says more than a whole cluster has in common. */
const COST_OF_A_WORD = 0.002;
/** The cosines from which two terms say much the same, and two clusters show much the same. */
const [SYNONYMS, LOOKALIKES] = [0.95, 0.93];

/**
 * A term for each centre, with no two alike. Earlier centres choose first. One is left with none if no fitting term is
 * free, or if a lookalike has taken one of them: it is then a part of that theme.
 */
export function nameClusters(centres: Matrix, { terms, embeddings }: Vocabulary): (string | undefined)[] {
  const fits = indices(centres.rows).map((row) =>
    terms.map((_, id) => dot(rowOf(centres, row), rowOf(embeddings, id))),
  );
  const handicaps = terms.map(
    (term, id) => COMMONNESS * mean(fits.map((fit) => fit[id]!)) + COST_OF_A_WORD * term.split(' ').length,
  );
  const named: { row: number; term: number }[] = [];
  const holderOf = (term: number) => named.find((other) => cosine(embeddings, term, other.term) >= SYNONYMS);
  return fits.map((fit, row) => {
    const scores = fit.map((score, id) => score - handicaps[id]!);
    const fitting = topOf(scores, FITTING).map(({ id }) => id);
    const isPart = fitting.map(holderOf).some((holder) => holder && cosine(centres, row, holder.row) >= LOOKALIKES);
    const term = fitting.find((id) => !holderOf(id));
    if (isPart || term === undefined) return undefined;
    named.push({ row, term });
    return terms[term];
  });
}

const cosine = (unitRows: Matrix, a: number, b: number) => dot(rowOf(unitRows, a), rowOf(unitRows, b));
