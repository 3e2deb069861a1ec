import { bridge } from '../engine.ts';
import { HOME, type Place } from './places.ts';

/** One step of the history. */
export interface Visit {
  readonly id: number;
  readonly place: Place;
  /** Where its grid was scrolled to, for coming back. */
  readonly memory: { offset: number };
}

/**
 * Back and forward, on the browser's own history so that its buttons and gestures work. That holds only numbers, since
 * a browser writes it to disk.
 */
export class Navigation {
  #lastId = 0;
  #visits = $state.raw([this.#visitTo(placeInAddress())]);
  #at = $state(0);
  /** The present place is still being typed, so the next keystroke replaces it. */
  #isDraft = false;

  readonly visit = $derived(this.#visits[this.#at]!);
  readonly place = $derived(this.visit.place);
  readonly canGoBack = $derived(this.#at > 0);
  readonly canGoForward = $derived(this.#at < this.#visits.length - 1);

  constructor() {
    this.#record('replaceState');
    addEventListener('popstate', ({ state }) => {
      const { page, at } = (state ?? {}) as { page?: number; at?: number };
      this.#at = page === performance.timeOrigin ? at! : 0;
      this.#isDraft = false;
    });
  }

  go(place: Place): void {
    this.#visits = [...this.#visits.slice(0, this.#at + 1), this.#visitTo(place)];
    this.#at++;
    this.#isDraft = false;
    this.#record('pushState');
  }

  /** Goes there without adding a step. */
  replace(place: Place): void {
    this.#visits = this.#visits.with(this.#at, this.#visitTo(place));
    this.#record('replaceState');
  }

  /** Changes the present place, and leaves it scrolled as it is. */
  amend(place: Place): void {
    this.#visits = this.#visits.with(this.#at, { ...this.visit, place });
  }

  /** All the keystrokes of a search make one step, until it is settled. */
  draft(place: Place): void {
    if (this.#isDraft) this.replace(place);
    else this.go(place);
    this.#isDraft = true;
  }

  /** Says whether there was a draft. */
  settle(): boolean {
    const wasDraft = this.#isDraft;
    this.#isDraft = false;
    return wasDraft;
  }

  back(): void {
    if (this.canGoBack) history.back();
  }

  forward(): void {
    if (this.canGoForward) history.forward();
  }

  isAt(place: Place): boolean {
    return Object.entries(place).every(([key, value]) => {
      const present: unknown = Reflect.get(this.place, key);
      return Array.isArray(value) ? JSON.stringify(present ?? []) === JSON.stringify(value) : present === value;
    });
  }

  #visitTo(place: Place): Visit {
    return { id: ++this.#lastId, place, memory: { offset: 0 } };
  }

  #record(method: 'pushState' | 'replaceState') {
    history[method]({ page: performance.timeOrigin, at: this.#at }, '', bridge && addressOf(this.place));
  }
}

/** The desktop app keeps the `#` part when it restarts the engine. A dropped picture cannot be kept there. */
function addressOf(place: Place): string {
  const json = JSON.stringify(place);
  return `#${json.includes('"file":') ? '' : encodeURIComponent(json)}`;
}

const placeInAddress = () =>
  bridge && location.hash.length > 1 ? (JSON.parse(decodeURIComponent(location.hash.slice(1))) as Place) : HOME;
