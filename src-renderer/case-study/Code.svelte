<script lang="ts">
  /** Codes are in hexadecimal, with the lowest bit of each byte first. Bits that differ from `against` stand out. */
  let { code, against = code, label }: { code: string; against?: string; label?: string } = $props();

  const bitAt = (hex: string, bit: number) => (parseInt(hex.slice(2 * (bit >> 3)).slice(0, 2), 16) >> (bit & 7)) & 1;
  const bits = $derived(4 * code.length);
  const columns = $derived(Math.min(bits, bits > 64 ? 32 : 16));

  /** One path for each kind of bit, so that sixty codes are few elements. */
  const paths = $derived.by(() => {
    const cells = { clear: '', set: '', differing: '' };
    for (let bit = 0; bit < bits; bit++) {
      const value = bitAt(code, bit);
      const kind = value !== bitAt(against, bit) ? 'differing' : value ? 'set' : 'clear';
      cells[kind] += `M${bit % columns} ${Math.floor(bit / columns)}h.85v.85h-.85z`;
    }
    return Object.entries(cells);
  });
</script>

<svg viewBox="0 0 {columns - 0.15} {Math.ceil(bits / columns) - 0.15}" role={label ? 'img' : 'none'} aria-label={label}>
  {#each paths as [kind, d] (kind)}<path class={kind} {d} />{/each}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
  }
  .clear {
    fill: var(--line);
  }
  .set {
    fill: var(--quiet);
  }
  .differing {
    fill: var(--accent);
  }
</style>
