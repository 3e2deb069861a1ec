import type { Component, ComponentProps } from 'svelte';
import Menu from '../controls/Menu.svelte';
import { type Action, type Actions, anchorOf } from '../controls/menu.ts';
import Question from '../controls/Question.svelte';
import type { Notices } from './notices.svelte.ts';

type Closable = { onclose: () => void };

/** The dialogs and menus that are open, the topmost last. */
export class Overlays {
  shown = $state.raw<{ component: Component<Closable>; props: Closable }[]>([]);
  readonly #notices: Notices;

  constructor(notices: Notices) {
    this.#notices = notices;
  }

  open<Props extends Closable>(component: Component<Props>, props: Omit<Props, 'onclose'>): void {
    const onclose = () => void (this.shown = this.shown.filter((other) => other !== overlay));
    const overlay = { component: component as Component<Closable>, props: { ...props, onclose } };
    this.shown = [...this.shown, overlay];
  }

  ask(question: Omit<ComponentProps<typeof Question>, 'onclose'>): void {
    this.open(Question, question);
  }

  menu(from: Event | DOMRect, actions: Actions): void {
    if (from instanceof Event) from.preventDefault();
    const anchor = from instanceof Event ? anchorOf(from) : from;
    this.open(Menu, { actions, anchor, onchoose: ({ run }: Action) => void this.#notices.attempt(run) });
  }
}
