<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    /** One with a hint is drawn more faintly. */
    options: readonly { value: Value; label: string; hint?: string }[];
    value: Value;
  }

  let { label, options, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={{ chosen: option.value === value, quiet: option.hint }} title={option.hint || undefined}>
      <input type="radio" {name} value={option.value} bind:group={value} />
      {option.label}{#if option.hint}<span class="unseen">({option.hint})</span>{/if}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: 9px;
    background: var(--sunken);
  }
  label {
    position: relative;
    padding: 0 0.75em;
    border-radius: 7px;
    font-weight: 550;
    line-height: 28px;
    white-space: nowrap;
  }
  label.quiet {
    font-weight: 400;
  }
  label:hover {
    background: var(--hover);
  }
  label.chosen {
    background: var(--accent-wash);
    box-shadow: inset 0 0 0 1px var(--accent);
    color: var(--text);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
</style>
