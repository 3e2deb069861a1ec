<script lang="ts">
  let { label = 'Loading' }: { label?: string } = $props();
</script>

<div role="status">
  <span></span>
  <p class="quiet">{label}…</p>
</div>

<style>
  /* Most answers come before it shows. */
  div {
    display: flex;
    flex: 1;
    gap: 10px;
    align-items: center;
    justify-content: center;
    padding: 24px;
    animation: appear 0.2s 0.3s backwards;
  }
  span {
    width: 16px;
    height: 16px;
    border: 2px solid var(--line);
    border-top-color: var(--quiet);
    border-radius: 50%;
    animation: turn 0.9s linear infinite;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
  @keyframes turn {
    to {
      rotate: 1turn;
    }
  }
</style>
