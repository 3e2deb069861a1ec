<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import ProblemGroups from '../activity/ProblemGroups.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { counted } from '../wording.ts';

  type Props = ComponentProps<typeof ProblemGroups> & { text: string; count: number; onclose: () => void };

  let { text, count, groups, onclose }: Props = $props();
</script>

<Dialog title="{counted(count, 'photo')} had to be left out" wide {onclose}>
  <p>{text}</p>
  <ProblemGroups {groups} />
</Dialog>
