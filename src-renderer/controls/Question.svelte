<script lang="ts">
  import { untrack } from 'svelte';
  import { Latest } from '../latest.svelte.ts';
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    explanation?: string;
    /** With none, the question is only whether to go ahead. */
    field?: { label: string; value?: string; placeholder?: string };
    action: string;
    /** If it fails, the dialog stays open and says why. */
    onanswer: (text: string) => unknown;
    onclose: () => void;
  }

  let { title, explanation, field, action, onanswer, onclose }: Props = $props();
  let text = $state(untrack(() => field?.value ?? ''));
  const attempt = new Latest<void>();
  const disabled = $derived(attempt.loading || (field && text.trim() === ''));

  const onaction = () => attempt.load(async () => void (await onanswer(text.trim()), onclose()));
</script>

<Dialog {title} {action} {disabled} error={attempt.error} {onaction} {onclose}>
  {#if explanation}<p class="quiet">{explanation}</p>{/if}
  {#if field}
    <input
      class="field"
      aria-label={field.label}
      placeholder={field.placeholder ?? field.label}
      bind:value={text}
      onfocus={({ currentTarget }) => currentTarget.select()}
    />
  {/if}
</Dialog>
