<script lang="ts">
  let { onpicture }: { onpicture: (file: File) => void } = $props();
  let hovering = $state(false);

  function ondragover(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hovering = true;
  }

  function take(event: Event, transfer: DataTransfer | null) {
    hovering = false;
    const file = transfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onpicture(file);
  }
</script>

<svelte:window
  {ondragover}
  ondragleave={(event) => (hovering = event.relatedTarget !== null && hovering)}
  ondrop={(event) => take(event, event.dataTransfer)}
  onpaste={(event) => take(event, event.clipboardData)}
/>

{#if hovering}<div>Drop a picture to find words for it</div>{/if}

<style>
  div {
    position: fixed;
    inset: 12px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--focus);
    border-radius: 14px;
    background: var(--ground);
    font-size: 1.3rem;
    opacity: 0.94;
    pointer-events: none;
  }
</style>
