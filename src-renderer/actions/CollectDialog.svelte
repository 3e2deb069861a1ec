<script lang="ts">
  import BookImage from '@lucide/svelte/icons/book-image';
  import { getApp } from '../app/context.ts';
  import Dialog from '../controls/Dialog.svelte';
  import { engine } from '../engine.ts';
  import { Latest } from '../latest.svelte.ts';
  import { counted, numeral } from '../wording.ts';

  let { photoIds, onclose }: { photoIds: number[]; onclose: () => void } = $props();
  const { kept, library, navigation, notices } = getApp();
  const attempt = new Latest<void>();
  let typed = $state('');

  const photos = $derived(counted(photoIds.length, 'photo'));
  const wanted = $derived(typed.trim().toLowerCase());
  const matching = $derived(kept.collections.filter(({ name }) => name.toLowerCase().includes(wanted)));
  const named = $derived(matching.find(({ name }) => name.toLowerCase() === wanted)?.name);

  const addTo = (name: string) =>
    attempt.load(async () => {
      await library.change(engine.collections.add.$post({ json: { name, photoIds } }));
      notices.say(`Added ${photos} to “${name}”.`, {
        label: 'Show',
        run: () => navigation.go({ view: 'collection', name }),
      });
      onclose();
    });
</script>

<Dialog
  title="Add {photos} to a collection"
  action={named ? 'Add' : 'Create and add'}
  disabled={wanted === '' || attempt.loading}
  error={attempt.error}
  onaction={() => addTo(named ?? typed.trim())}
  {onclose}
>
  <input class="field" aria-label="Collection" placeholder="Name of a collection" bind:value={typed} />
  {#if matching.length > 0}
    <ul>
      {#each matching as { name, photos } (name)}
        <li>
          <button type="button" onclick={() => addTo(name)}>
            <BookImage size={16} /><span class="clipped">{name}</span><span class="quiet">{numeral(photos)}</span>
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  ul {
    max-height: 14rem;
    overflow-y: auto;
  }
  button {
    display: grid;
    grid-template-columns: auto 1fr auto;
    gap: 10px;
    align-items: center;
    width: 100%;
    padding: 6px 10px;
    border-radius: 6px;
  }
  button:hover {
    background: var(--hover);
  }
</style>
