import type { Codes, Picture } from './sources.ts';

/** What is being studied. It outlives the view, so that the user can look elsewhere while codes are learnt. */
class Choices {
  /** An evaluation run's id, or `''` for the library. */
  source = $state('');
  from = $state<'text' | 'picture'>('text');
  method = $state<Codes['method']>();
  bits = $state<number>();
  text = $state<string>();
  picture = $state.raw<Picture>();

  /** A method, a length, a query pair or a photo's id means nothing in another source. */
  turnTo(source: string): void {
    this.source = source;
    this.method = this.bits = undefined;
    if (this.text?.startsWith('#')) this.text = undefined;
    if (this.picture && 'url' in this.picture) this.picture = undefined;
  }
}

export const choices = new Choices();
