export interface Scored {
  id: number;
  score: number;
}

export const bestFirst = (a: Scored, b: Scored): number => b.score - a.score || a.id - b.id;

/** Keeps the `size` highest scores of a stream, in linear time. Ties go to the lower id. */
export class TopK {
  readonly #size: number;
  #kept: Scored[] = [];
  /** What an item must beat. */
  #bar: Scored = { id: Infinity, score: -Infinity };

  constructor(size: number) {
    this.#size = size;
  }

  offer(id: number, score: number): void {
    if (score < this.#bar.score || (score === this.#bar.score && id > this.#bar.id)) return;
    if (this.#kept.push({ id, score }) > 2 * this.#size) this.#bar = this.best().at(-1) ?? { id: 0, score: Infinity };
  }

  best(): Scored[] {
    this.#kept = this.#kept.sort(bestFirst).slice(0, this.#size);
    return this.#kept;
  }
}

/** The positions and values of an array's highest values, best first. */
export function topOf(scores: ArrayLike<number>, size: number): Scored[] {
  const top = new TopK(size);
  for (let id = 0; id < scores.length; id++) top.offer(id, scores[id]!);
  return top.best();
}
