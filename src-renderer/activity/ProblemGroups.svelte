<script lang="ts">
  let { groups }: { groups: { reason: string; lines: string[] }[] } = $props();
</script>

<dl>
  {#each groups as { reason, lines } (reason)}
    <div>
      <dt>{reason}</dt>
      {#each lines as line, index (index)}<dd class="quiet">{line}</dd>{/each}
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    gap: 10px;
    max-width: 60rem;
    overflow-wrap: anywhere;
  }
  div {
    padding: 12px 16px;
    border-radius: 10px;
    background: var(--panel);
  }
  dt {
    margin-bottom: 4px;
    font-weight: 550;
  }
  dd {
    font-size: 0.93rem;
  }
</style>
