<script lang="ts">
  import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow';
  import BookmarkPlus from '@lucide/svelte/icons/bookmark-plus';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import SearchX from '@lucide/svelte/icons/search-x';
  import SearchIcon from '@lucide/svelte/icons/search';
  import { untrack } from 'svelte';
  import { saveSearch } from '../actions/kept-actions.ts';
  import { getApp } from '../app/context.ts';
  import type { Search } from '../app/places.ts';
  import Blank from '../controls/Blank.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Spinner from '../controls/Spinner.svelte';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { answer, engine } from '../engine.ts';
  import SizeControl from '../grid/SizeControl.svelte';
  import { Latest } from '../latest.svelte.ts';
  import { counted, numeral } from '../wording.ts';
  import FilterButton from './FilterButton.svelte';
  import ResultGrid from './ResultGrid.svelte';
  import { forEngine, isEmpty } from './search-place.ts';
  import SearchChips from './SearchChips.svelte';

  let { search }: { search: Search } = $props();
  const app = getApp();
  const { library, navigation } = app;

  const [FIRST_RESULTS, GROWTH, EVERY_RESULT] = [60, 4, 10_000_000];
  /** How long a search may go on after the user has changed it. */
  const GRACE_MS = 300;

  const answered = new Latest<Awaited<ReturnType<typeof find>>>();
  const top = $derived(search.top ?? FIRST_RESULTS);
  const shown = $derived(answered.value);
  const results = $derived(shown?.found.results ?? []);
  const hasMore = $derived(shown !== undefined && results.length >= shown.top);
  const matches = $derived(results.filter(({ weak }) => !weak).length);
  const detail = $derived.by(() => {
    if (!shown || answered.error || isEmpty(search)) return '';
    if (hasMore && matches === results.length) return `${numeral(matches)}+ matches`;
    return matches > 0 ? counted(matches, 'match', 'matches') : 'No matches';
  });

  async function find(options: { init: RequestInit }) {
    const { text, like = [], unlike = [], literal, sort, all } = search;
    const { visit } = navigation;
    const json = { text, top, like: like.map(forEngine), unlike: unlike.map(forEngine), literal, sort, all };
    return { text, top: json.top, visit, found: await answer(engine.search.$post({ json }, options)) };
  }

  // The engine cannot take back a search, so one for every key would pile up on a slow machine. The next waits for the
  // last, and takes in all that was typed meanwhile. New photos are a reason to ask again too, but never to give up.
  let asked: { search?: Search; revision?: string } = {};
  $effect(() => {
    const wanted = { search, revision: library.revision };
    const ask = () => ((asked = wanted), void answered.load(find));
    const isChanged = asked.search !== search;
    if (isEmpty(search) || (!isChanged && asked.revision === wanted.revision)) return;
    if (!answered.loading) return untrack(ask);
    const timer = isChanged ? setTimeout(ask, GRACE_MS) : undefined;
    return () => clearTimeout(timer);
  });
  $effect(() => () => answered.cancel());

  function showMore(howMany: 'some' | 'all') {
    if (shown?.visit.id !== navigation.visit.id) return;
    const wanted = howMany === 'all' ? EVERY_RESULT : GROWTH * shown.top;
    if (wanted > top) navigation.amend({ ...search, top: wanted });
  }

  const showWeaker = () => (navigation.amend({ ...search, all: true }), app.grid?.focus());
  const toggleSort = () => navigation.replace({ ...search, sort: search.sort === 'date' ? 'relevance' : 'date' });
</script>

{#snippet weaker()}
  {#if shown?.found.hasWeaker}<button class="button" onclick={showWeaker}>Show weaker matches</button>{/if}
{/snippet}

<ViewHeader title="Search" {detail}>
  <FilterButton {search} />
  <button class="button plain" title="Change the order" onclick={toggleSort}>
    <ArrowDownWideNarrow size={16} />
    {search.sort === 'date' ? 'Newest first' : 'Best first'}
  </button>
  <IconButton
    icon={BookmarkPlus}
    label="Save this search"
    disabled={search.text.trim() === '' || Boolean(search.like?.length || search.unlike?.length)}
    onclick={() => saveSearch(app, search.text.trim(), search.literal)}
  />
  <SizeControl />
</ViewHeader>

<SearchChips {search} text={shown?.text ?? ''} parts={(!answered.error && shown?.found.reading.parts) || []} />

{#if isEmpty(search)}
  <Blank
    icon={SearchIcon}
    title="Describe a photo"
    text="Say what it shows, and if you like, when and where it was taken."
  />
{:else if answered.error && results.length === 0}
  <Blank icon={CircleAlert} title="This search cannot be run" text={answered.error} role="alert" />
{:else if !shown}
  <Spinner label="Searching" />
{:else if results.length === 0}
  {const hint = $derived(library.busy ? 'Your photos are still being read.' : 'Try other words, or fewer filters.')}
  <Blank icon={SearchX} title="Nothing found" text={shown.found.message ?? hint}>{@render weaker()}</Blank>
{:else}
  <!-- A filter is wrong for as long as it is half typed, so the last results stay behind what is said of it. -->
  {#if answered.error}
    <p class="error" role="alert">{answered.error}</p>
  {:else if shown.found.message}
    <p class="quiet" role="status">{shown.found.message}</p>
  {/if}
  <div inert={Boolean(answered.error)} aria-busy={!answered.error && shown.visit.id !== navigation.visit.id}>
    <ResultGrid {results} visit={shown.visit} onmore={hasMore ? showMore : undefined} footer={weaker} />
  </div>
{/if}

<style>
  p {
    flex: none;
    padding: 0 20px 12px;
    overflow: hidden;
    /* Half a word often draws a remark, which would make the photos jump at every key. */
    animation: wait 0.7s step-end;
  }
  @keyframes wait {
    from {
      height: 0;
      padding: 0;
    }
  }
  div {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  div[inert] {
    opacity: 0.3;
  }
</style>
