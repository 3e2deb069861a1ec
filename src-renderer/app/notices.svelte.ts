import { messageOf } from '../engine.ts';

export interface Notice {
  text: string;
  isError?: boolean;
  offer?: { label: string; run: () => unknown };
}

const [MOST, SHOWN_MS] = [3, 8_000];

/** Short messages at the foot of the window. Errors stay until they are dismissed. */
export class Notices {
  shown = $state.raw<Notice[]>([]);

  say(text: string, offer?: Notice['offer']): void {
    const notice = this.#show({ text, offer });
    setTimeout(() => this.dismiss(notice), SHOWN_MS);
  }

  /** For work under way: it stays until dismissed, and its text can be changed. */
  hold(text: string, offer: Notice['offer']): Notice {
    const notice = $state({ text, offer });
    return this.#show(notice);
  }

  /** Does what the user asked for, and says why if it fails. */
  async attempt(work: () => unknown, offer?: Notice['offer']): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#show({ text: messageOf(error), isError: true, offer });
    }
  }

  dismiss(notice: Notice): void {
    this.shown = this.shown.filter((other) => other !== notice);
  }

  #show(notice: Notice) {
    this.shown = [...this.shown.filter(({ text }) => text !== notice.text), notice].slice(-MOST);
    return notice;
  }
}
