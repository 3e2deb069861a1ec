/** Seeded random numbers (a Weyl sequence through MurmurHash3's finaliser). One seed gives one sequence. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = mix(seed);
  }

  /** In [0, 1). */
  uniform(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return (mix(this.#state) >>> 0) / 2 ** 32;
  }

  /** A sequence of its own, so that however much is drawn from it, this one goes on the same. */
  fork(): Random {
    return new Random(this.uniform() * 2 ** 32);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[Math.floor(this.uniform() * items.length)]!;
  }

  /** Up to `count` of the items, in random order. By default, all of them. */
  sample<Item>(items: Iterable<Item>, count = Infinity): Item[] {
    const pool = [...items];
    const size = Math.min(count, pool.length);
    for (let i = 0; i < size; i++) {
      const j = i + Math.floor(this.uniform() * (pool.length - i));
      [pool[i], pool[j]] = [pool[j]!, pool[i]!];
    }
    return pool.slice(0, size);
  }
}

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}
