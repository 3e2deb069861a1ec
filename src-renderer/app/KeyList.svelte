<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const MOD = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
  const GROUPS = {
    Anywhere: {
      '/': 'Search',
      'Alt ← →': 'Back, forward',
      [`${MOD} V`]: 'Describe a copied picture',
      [`${MOD} E`]: 'Export',
      '?': 'This list',
    },
    Grid: {
      '← ↑ ↓ →': 'Move',
      Enter: 'Open',
      Space: 'Select',
      'Shift ← →': 'Select a run',
      [`${MOD} A`]: 'Select all',
      Esc: 'Select none',
      S: 'Open or select a stack',
      '+ −': 'Thumbnail size',
      'Shift F10': 'All actions',
    },
    Viewer: {
      '← →': 'Previous, next',
      Z: 'Actual pixels',
      '+ −': 'Zoom',
      'Shift ← →': 'Pan',
      I: 'Details',
      Esc: 'Close',
    },
    'Grid and viewer': {
      M: 'More like this',
      D: 'Describe',
      B: 'Add to a collection',
      [`${MOD} C`]: 'Copy the picture',
    },
  };
</script>

<Dialog title="Keyboard shortcuts" wide {onclose}>
  <div>
    {#each Object.entries(GROUPS) as [name, keys] (name)}
      <section>
        <h3 class="label">{name}</h3>
        <dl>
          {#each Object.entries(keys) as [combination, meaning] (combination)}
            <dt>{meaning}</dt>
            <dd>
              {#each combination.split(' ') as key (key)}<kbd>{key}</kbd>{/each}
            </dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  div {
    columns: 2;
    column-gap: 40px;
  }
  section {
    padding-bottom: 14px;
    break-inside: avoid;
  }
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 3px;
    margin-top: 4px;
  }
  dd {
    display: flex;
    gap: 3px;
    justify-content: end;
  }
  kbd {
    min-width: 22px;
    padding: 1px 5px;
    border-radius: 5px;
    background: var(--hover);
    font: inherit;
    font-size: 0.86rem;
    text-align: center;
  }
</style>
