<script lang="ts">
  import ProblemGroups from '../activity/ProblemGroups.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { counted } from '../wording.ts';

  let { text, failed, onclose }: { text: string; failed: { path: string; reason: string }[]; onclose: () => void } =
    $props();
</script>

<Dialog title="{counted(failed.length, 'photo')} had to be left out" wide {onclose}>
  <p>{text}</p>
  <ProblemGroups files={failed} most={5} />
</Dialog>
