<script lang="ts">
  import { groupByReason } from '../../src-main/system/problem-groups.ts';

  /** `most` files are named for each reason. */
  let { files, most }: { files: { path: string; reason: string }[]; most: number } = $props();
</script>

<dl>
  {#each groupByReason({ skipped: files, warnings: [] }, most) as { reason, lines } (reason)}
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
