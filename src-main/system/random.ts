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
  sample<Item>(items: ArrayLike<Item>, count = Infinity): Item[] {
    // Fisher and Yates's shuffle. Only the places that it has swapped are noted, so a few of many cost little.
    const swapped = new Map<number, number>();
    return Array.from({ length: Math.min(count, items.length) }, (_, i) => {
      const j = i + Math.floor(this.uniform() * (items.length - i));
      const picked = swapped.get(j) ?? j;
      swapped.set(j, swapped.get(i) ?? i);
      return items[picked]!;
    });
  }
}

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}
