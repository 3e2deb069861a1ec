<script lang="ts">
  import Binary from '@lucide/svelte/icons/binary';
  import Images from '@lucide/svelte/icons/images';
  import { TRAINED_METHODS } from '../../src-main/hashing/methods.ts';
  import { getApp } from '../app/context.ts';
  import Blank from '../controls/Blank.svelte';
  import { choices } from './choices.svelte.ts';
  import PictureQuery from './PictureQuery.svelte';
  import Rankings from './Rankings.svelte';
  import Segments from './Segments.svelte';
  import { METHOD_NAMES, type Run } from './sources.ts';
  import TextQuery from './TextQuery.svelte';
  import { training } from './training.svelte.ts';
  import TrainingCard from './TrainingCard.svelte';

  let { run, paperQueries }: { run?: Run; paperQueries: string[] } = $props();
  const { library, notices } = getApp();

  const PAPER_LENGTHS = [16, 32, 64, 128];
  const DIRECTIONS = [
    { value: 'text', label: 'Text → image' },
    { value: 'picture', label: 'Image → text' },
  ] as const;
  const UNTRAINED = {
    ucgkanh: 'They are learnt from this library once, and then kept.',
    adversarial: 'They are learnt from the keywords on your photos, and know only what those tell apart.',
  };

  const codes = $derived(run?.codes ?? library.status?.codes ?? []);
  const methods = $derived(run ? [...new Set(codes.map(({ method }) => method))] : TRAINED_METHODS);
  const method = $derived(choices.method ?? methods[0]);
  const methodOptions = $derived(methods.map((value) => ({ value, label: METHOD_NAMES[value] })));
  const trainable = $derived(method === 'adversarial' ? method : 'ucgkanh');

  const ascending = (values: number[]) => [...new Set(values)].sort((a, b) => a - b);
  const kept = $derived(ascending(codes.flatMap((own) => (own.method === method ? own.bits : []))));
  const lengths = $derived(run ? kept : ascending([...PAPER_LENGTHS, ...kept]));
  const wanted = $derived(lengths.find((length) => length === choices.bits));
  const bits = $derived(wanted ?? kept.findLast((length) => PAPER_LENGTHS.includes(length)) ?? kept.at(-1) ?? 64);
  const lengthOptions = $derived(
    lengths.map((value) => ({ value, label: `${value} bits`, hint: kept.includes(value) ? '' : 'not trained yet' })),
  );

  const takesWords = $derived(run?.encodesText ?? true);
  const usual = $derived(takesWords ? paperQueries : ['#1', '#2'].slice(0, run!.queries));
  const text = $derived(choices.text ?? usual[0]!);
  const query = $derived(choices.from === 'text' ? { text } : choices.picture && { picture: choices.picture.example });

  function train() {
    choices.bits = bits;
    void notices.attempt(() => training.start(library, trainable, bits));
  }
</script>

{#if run && codes.length === 0}
  <Blank
    icon={Binary}
    title="This run has no codes"
    text="It measured no hashing method. Its figures are in its report."
  />
{:else if !run && !library.status?.photos}
  <Blank icon={Images} title="No photos to study yet" text="The codes are learnt from your own photos and captions." />
{:else}
  <div class="page">
    <div class="choices">
      <Segments label="Direction" options={DIRECTIONS} bind:value={choices.from} />
      <Segments label="Method" options={methodOptions} bind:value={() => method, (value) => (choices.method = value)} />
      <Segments
        label="Code length"
        options={lengthOptions}
        bind:value={() => bits, (value) => (choices.bits = value)}
      />
    </div>
    {#if choices.from === 'text'}<TextQuery {text} {usual} {run} />{:else}<PictureQuery {run} />{/if}
    {#if !run}<TrainingCard />{/if}

    {#if kept.includes(bits)}
      {#key choices.from}{#if query}<Rankings {run} {method} {bits} {query} />{/if}{/key}
    {:else if !training.pending || training.asked?.method !== method || training.asked.bits !== bits}
      <Blank
        icon={Binary}
        title="No {bits}-bit codes yet"
        text="{UNTRAINED[trainable]} Everyday search goes on with its own codes."
      >
        <button class="button primary" disabled={training.pending} onclick={train}>Train {bits}-bit codes</button>
      </Blank>
    {/if}
  </div>
{/if}

<style>
  .page {
    display: flex;
    flex-direction: column;
    gap: 14px;
    /* What is there for screen readers alone scrolls with the rest. */
    position: relative;
  }
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 12px;
  }
</style>
