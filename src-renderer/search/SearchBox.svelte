<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import MapPin from '@lucide/svelte/icons/map-pin';
  import Search from '@lucide/svelte/icons/search';
  import Tag from '@lucide/svelte/icons/tag';
  import X from '@lucide/svelte/icons/x';
  import { LIMITS } from '../../src-main/system/limits.ts';
  import { getApp } from '../app/context.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { onKeys } from '../controls/keys.ts';
  import { answer, engine } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import { orHome } from './search-place.ts';

  const app = getApp();
  const { navigation } = app;
  const ICONS = { history: Clock, keyword: Tag, place: MapPin, word: Search };
  const MOST_SUGGESTED = 6;

  let input: HTMLInputElement;
  let isOpen = $state(false);
  /** By its text, since newer suggestions may arrive between the arrow key and Enter. */
  let pointedAt = $state<string>();

  const search = $derived(navigation.place.view === 'search' ? navigation.place : undefined);
  const text = $derived(search?.text ?? '');
  const suggested = fetched(async (options) =>
    isOpen ? answer(engine.suggestions.$post({ json: { typed: text.slice(0, LIMITS.queryCharacters) } }, options)) : [],
  );
  const suggestions = $derived(isOpen ? (suggested.value ?? []).slice(0, MOST_SUGGESTED) : []);
  const highlighted = $derived(suggestions.findIndex(({ text }) => text === pointedAt));

  function type(typed: string) {
    [isOpen, pointedAt] = [true, undefined];
    // A space alone stays in the box, and searches for nothing.
    navigation.draft(
      typed
        ? { ...search, view: 'search', text: typed, all: false, top: undefined }
        : orHome({ ...search, view: 'search', text: '' }),
    );
  }

  /** The search is what the user meant, so it becomes a step of the history, and a suggestion. */
  function settle() {
    const wasTyped = navigation.settle();
    [isOpen, pointedAt] = [false, undefined];
    if (wasTyped && text.trim() && text.length <= LIMITS.queryCharacters)
      void app.notices.attempt(() => engine.history.$post({ json: { text } }));
  }

  function choose(suggestion?: { text: string }) {
    if (suggestion) type(suggestion.text);
    settle();
  }

  function clear() {
    navigation.settle();
    type('');
    isOpen = false;
    input.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    const stops = suggestions.length + 1;
    const step = (by: number) => (pointedAt = suggestions[((highlighted + 1 + by + stops) % stops) - 1]?.text);
    onKeys(event, {
      ArrowDown: () => (suggestions.length > 0 ? step(1) : text && app.grid ? app.grid.focus() : (isOpen = true)),
      ArrowUp: () => step(-1),
      Enter: () => choose(suggestions[highlighted]),
      Escape: () => (suggestions.length > 0 ? (isOpen = false) : text ? clear() : app.grid?.focus()),
    });
  }
</script>

<div class="box" role="search">
  <Search size={17} />
  <input
    role="combobox"
    aria-label="Search your photos"
    aria-autocomplete="list"
    aria-expanded={suggestions.length > 0}
    aria-controls="suggestions"
    aria-activedescendant={suggestions[highlighted] && `suggestion-${highlighted}`}
    placeholder={search?.like?.length
      ? 'Add words to steer the search'
      : 'Describe a photo, such as “a dog jumping into a lake”'}
    autocomplete="off"
    spellcheck="false"
    value={text}
    bind:this={input}
    oninput={() => type(input.value)}
    onclick={() => (isOpen ||= text === '')}
    onblur={settle}
    {onkeydown}
    {@attach (node) => (app.searchBox = node).focus()}
  />
  {#if text}<IconButton icon={X} label="Clear the search" small onclick={clear} />{/if}
  <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden={suggestions.length === 0}>
    {#each suggestions as suggestion, index (suggestion.text)}
      {const Glyph = $derived(ICONS[suggestion.kind])}
      <li
        id="suggestion-{index}"
        role="option"
        aria-selected={index === highlighted}
        onmousedown={(event) => (event.preventDefault(), choose(suggestion))}
      >
        <Glyph size={15} /><span class="clipped">{suggestion.text}</span>
      </li>
    {/each}
  </ul>
</div>

<style>
  .box {
    position: relative;
    display: flex;
    flex: 1;
    gap: 9px;
    align-items: center;
    min-width: 0;
    height: 38px;
    margin: 0 8px;
    padding: 0 8px 0 12px;
    border-radius: 10px;
    background: var(--sunken);
    color: var(--quiet);
  }
  .box:has(input:focus) {
    box-shadow: inset 0 0 0 1.5px var(--focus);
    background: var(--raised);
  }
  input {
    flex: 1;
    min-width: 0;
    height: 100%;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
    color: var(--text);
    font-size: 1.05rem;
    text-overflow: ellipsis;
  }
  ul {
    position: absolute;
    z-index: 5;
    top: 44px;
    left: 0;
    width: min(100%, 26rem);
    padding: 5px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  li {
    display: flex;
    gap: 10px;
    align-items: center;
    padding: 5px 7px;
    border-radius: 6px;
    cursor: pointer;
  }
  li span {
    color: var(--text);
  }
  li:hover,
  li[aria-selected='true'] {
    background: var(--hover);
  }
</style>
