<script lang="ts" generics="Value">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { Snippet } from 'svelte';
  import type { Latest } from '../latest.svelte.ts';
  import Blank from './Blank.svelte';
  import Spinner from './Spinner.svelte';

  interface Props {
    from: Latest<Value>;
    /** What is being done, as in `Looking at the picture`. */
    waiting?: string;
    failure?: string;
    children: Snippet<[Value]>;
  }

  let { from, waiting, failure = 'This could not be loaded', children }: Props = $props();
</script>

{#if from.error && !from.loading}
  <Blank icon={CircleAlert} title={failure} text={from.error} role="alert">
    <button class="button" onclick={() => from.retry()}>Try again</button>
  </Blank>
{:else if from.value !== undefined}
  {@render children(from.value)}
{:else}
  <Spinner label={waiting} />
{/if}
