<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { getApp } from '../app/context.ts';
  import type { Search } from '../app/places.ts';
  import Chip from '../controls/Chip.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import Thumbnail from '../controls/Thumbnail.svelte';
  import PartChip from './PartChip.svelte';
  import { orHome, type Part, withPart } from './search-place.ts';

  /** `parts` are those of `text`, which lags behind the search while an answer is awaited. */
  let { search, text, parts }: { search: Search; text: string; parts: Part[] } = $props();
  const { navigation } = getApp();

  const SIDES = { like: 'Like this', unlike: 'Not like this' };
  const examples = $derived(
    (['like', 'unlike'] as const).flatMap((side) => (search[side] ?? []).map((example) => ({ side, example }))),
  );
  const literal = $derived((search.literal ?? []).filter((words) => search.text.includes(words)));
  const change = (changes: Partial<Search>) => navigation.go(orHome({ ...search, ...changes }));
</script>

{#if examples.length + parts.length + literal.length > 0}
  <ul aria-label="Filters">
    {#each examples as { side, example } (example)}
      {const remove = () => change({ [side]: search[side]!.filter((other) => other !== example) })}
      <Chip strong>
        <span class="example"><Thumbnail of={example} /></span>
        <span class="clipped">{SIDES[side]}</span>
        <IconButton icon={X} label="Remove the example" small onclick={remove} />
      </Chip>
    {/each}
    {#each parts as part, index (index)}
      <PartChip
        {part}
        onedit={(typed) => change({ text: withPart(text, part, typed) })}
        onliteral={() => change({ literal: [...literal, part.typed] })}
      />
    {/each}
    {#each literal as words (words)}
      <Chip>
        <span class="clipped">“{words}” as plain words</span>
        <IconButton
          icon={X}
          label="Read “{words}” as a filter"
          small
          onclick={() => change({ literal: literal.filter((other) => other !== words) })}
        />
      </Chip>
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    max-height: 108px;
    padding: 0 20px 12px;
    overflow-y: auto;
  }
  .example {
    width: 24px;
    height: 24px;
    overflow: hidden;
    border-radius: 6px;
  }
</style>
