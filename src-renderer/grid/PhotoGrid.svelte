<script lang="ts">
  import { type Snippet, tick, untrack } from 'svelte';
  import { dragOut, photoActions, photoKeys } from '../actions/photo-actions.ts';
  import { getApp } from '../app/context.ts';
  import type { Visit } from '../app/navigation.svelte.ts';
  import { onKeys } from '../controls/keys.ts';
  import { Viewing } from '../viewer/viewing.svelte.ts';
  import { movingKeys } from './grid-keys.ts';
  import { rowAt } from './justify.ts';
  import type { Listing } from './listing.ts';
  import { nearbyPhotos, nearbyStacks } from './nearby-photos.svelte.ts';
  import { Selection } from './selection.svelte.ts';
  import SelectionBar from './SelectionBar.svelte';
  import Tile from './Tile.svelte';
  import Timeline from './Timeline.svelte';
  import { Viewport } from './viewport.svelte.ts';

  interface Props {
    listing: Listing;
    /** With another visit, the grid starts afresh from where that one was left. */
    visit: Visit;
    label?: string;
    /** Whether the sections are months to scrub through. */
    timeline?: boolean;
    /** Opens or closes a stack. With none, stacks lie spread out, and are selected instead. */
    onstack?: (photoId: number) => void;
    /** Given while the listing is only the start of a longer one. */
    onmore?: (howMany: 'some' | 'all') => void;
    footer?: Snippet;
  }

  let { listing, visit, label = 'Photos', timeline = false, onstack, onmore, footer }: Props = $props();
  const uid = $props.id();
  const app = getApp();
  let list: HTMLElement;
  let viewing = $state.raw<Viewing>();
  /** A selection of all, which is to take in the rest of the listing when that arrives. */
  let awaitsAll: Selection | undefined;

  const ids = $derived(listing.ids);
  const memory = $derived(visit.memory);
  const source = $derived({ listing, rowHeight: app.preferences.rowHeight });
  const viewport = new Viewport(() => source);
  const selection = $derived((void memory, new Selection(() => ids)));
  const inUse = () => ({ listing, start: viewport.start, end: viewport.end, revision: app.library.revision });
  const [photoOf, stackOf] = [nearbyPhotos(inUse), nearbyStacks(inUse)];
  const selecting = $derived(selection.ids.length > 0);
  const isDrawn = (index: number) => index >= viewport.start && index < viewport.end;
  const tiles = $derived(
    withKeys(
      viewport.rows.flatMap((row) =>
        ids.slice(row.start, row.end).map((id, at) => ({ id, index: row.start + at, row })),
      ),
    ),
  );

  /**
   * A tile follows its photo, so that the thumbnail is not fetched again. Among duplicates a photo may stand twice.
   * Those still without a photo are all alike, so a scrub moves the same ones about, and makes no new ones.
   */
  function withKeys<Item extends { id: number }>(items: Item[]) {
    const seen: Record<number, number> = {};
    return items.map((item) => {
      const id = photoOf(item.id) ? item.id : 0;
      return { ...item, key: `${id} ${(seen[id] = (seen[id] ?? 0) + 1)}` };
    });
  }

  $effect(() => {
    const { offset } = memory;
    viewing = undefined;
    // At once, or a new search would seem to be scrolled to its end, as the last one was, and ask for more.
    viewport.offset = offset;
    // A new grid has no height until its width has been measured.
    void tick().then(() => viewport.scrollTo(offset));
  });
  $effect(() => {
    const reached = Math.max(viewport.end, viewing ? viewing.index + 5 : 0);
    if (reached >= ids.length) untrack(() => onmore?.('some'));
  });
  $effect(() => {
    const longer = listing;
    untrack(() => {
      viewing?.extend(longer);
      if (awaitsAll === selection && selecting) selection.selectAll();
      if (!onmore) awaitsAll = undefined;
    });
  });
  $effect(() => {
    const grid = (app.grid = { chosen: () => selection.ids, selectAll, focus });
    return () => void (app.grid === grid && (app.grid = undefined));
  });

  const focus = () => list?.focus({ preventScroll: true });

  function selectAll() {
    focus();
    selection.selectAll();
    if (onmore) awaitsAll = selection;
    onmore?.('all');
  }

  function open(index: number) {
    selection.moveTo(index);
    app.viewing = viewing = new Viewing(listing, index, (photoId) => {
      viewing = undefined;
      if (!list) return;
      if (ids.includes(photoId)) selection.moveTo(ids.indexOf(photoId));
      viewport.reveal(selection.cursor);
      focus();
    });
  }

  function useStack(photoId: number) {
    if (onstack) onstack(photoId);
    else selection.include(stackOf(photoId)?.photoIds ?? []);
  }

  /** Calls `handle` for an event on a tile. */
  const onTile =
    <Kind extends Event>(handle: (event: Kind, index: number, part?: string) => void) =>
    (event: Kind) => {
      const dataOf = (name: string) => (event.target as Element).closest<HTMLElement>(`[data-${name}]`)?.dataset[name];
      if (dataOf('index')) handle(event, Number(dataOf('index')), dataOf('part'));
    };

  const onclick = onTile(({ shiftKey, ctrlKey, metaKey }: MouseEvent, index, part) => {
    if (part === 'stack') useStack(ids[index]!);
    else if (shiftKey) selection.extendTo(index);
    else if (ctrlKey || metaKey || selecting || part === 'tick') selection.toggle(index);
    else open(index);
  });

  const ondragstart = onTile((event: DragEvent, index) => dragOut(app, event, selection.around(ids[index]!)));

  const oncontextmenu = onTile((event: MouseEvent, index) => {
    selection.moveTo(index);
    app.overlays.menu(event, photoActions(app, selection.around(ids[index]!)));
  });

  function onkeydown(event: KeyboardEvent) {
    // After scrolling away, the keys go on from what is in view.
    const { arrangement, offset } = viewport;
    if (!isDrawn(selection.cursor) && /^(Arrow|Page|Enter| )/.test(event.key) && !event.shiftKey)
      selection.moveTo(arrangement.rows[rowAt(arrangement, offset + 40)]!.start);
    const { cursor } = selection;
    const chosen = selecting ? selection.ids : [ids[cursor]!];
    const menu = () => {
      const tile = document.getElementById(`${uid}-${cursor}`) ?? viewport.element!;
      const { x, y } = tile.getBoundingClientRect();
      app.overlays.menu(new DOMRect(x + 24, y + 24), photoActions(app, chosen));
    };
    onKeys(event, {
      ...movingKeys(viewport, selection),
      ...photoKeys(app, chosen),
      Enter: () => open(cursor),
      Space: () => selection.toggle(cursor),
      Escape: () => selection.clear(),
      s: () => useStack(ids[cursor]!),
      'Shift+F10': menu,
      ContextMenu: menu,
    });
  }

  function onscroll() {
    viewport.onscroll();
    memory.offset = viewport.offset;
  }
</script>

<div class="frame">
  <div
    id={uid}
    class={['scroller', { timeline }]}
    bind:this={viewport.element}
    bind:clientHeight={viewport.height}
    {onscroll}
  >
    <div
      role="listbox"
      tabindex="0"
      class={{ selecting }}
      aria-label={label}
      aria-multiselectable="true"
      aria-activedescendant={isDrawn(selection.cursor) ? `${uid}-${selection.cursor}` : undefined}
      style:height="{viewport.scrollHeight}px"
      bind:this={list}
      bind:clientWidth={viewport.width}
      {onclick}
      {onkeydown}
      {oncontextmenu}
      {ondragstart}
    >
      {#each viewport.headings as { text, left, top, start } (start)}
        <p aria-hidden="true" style:left="{left}px" style:top="{top - viewport.shift}px">{text}</p>
      {/each}
      {#each tiles as { id, index, row, key } (key)}
        <Tile
          id="{uid}-{index}"
          photo={photoOf(id)}
          spread={stackOf(id)}
          {index}
          count={ids.length}
          left={viewport.arrangement.lefts[index]!}
          top={row.top - viewport.shift}
          width={viewport.arrangement.widths[index]!}
          height={row.height}
          selected={selection.has(id)}
          current={index === selection.cursor}
        />
      {/each}
    </div>
    <footer>{@render footer?.()}</footer>
  </div>
  {#if timeline}<Timeline {viewport} controls={uid} />{/if}
  {#if selecting}<SelectionBar photoIds={selection.ids} onclear={() => (selection.clear(), focus())} />{/if}
</div>

<style>
  .frame {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  .scroller {
    position: absolute;
    inset: 0;
    padding: 0 10px 0 20px;
    overflow: hidden scroll;
    overflow-anchor: none;
  }
  .timeline {
    padding-right: 56px;
    scrollbar-width: none;
  }
  .timeline::-webkit-scrollbar {
    display: none;
  }
  [role='listbox'] {
    position: relative;
    outline: 0;
    user-select: none;
  }
  p {
    position: absolute;
    padding-top: 13px;
    font-weight: 600;
    white-space: nowrap;
  }
  footer {
    display: grid;
    place-items: center;
    min-height: 84px;
  }
</style>
