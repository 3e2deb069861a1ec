<script lang="ts">
  import type { Curve } from '../../src-main/engine/jobs.ts';
  import { numeral } from '../wording.ts';

  let { curve }: { curve: Curve } = $props();
  const { losses, stride, steps } = $derived(curve);
  const [least, most] = $derived([Math.min(...losses), Math.max(...losses)]);
  const written = (loss: number) => loss.toLocaleString('en', { maximumSignificantDigits: 4 });

  /** In a square of side 1, which is stretched to fit. */
  const points = $derived(
    losses.map((loss, index) => {
      const step = Math.min((index + 1) * stride, steps);
      return `${step / steps},${most > least ? (most - loss) / (most - least) : 0}`;
    }),
  );
</script>

<div class="chart quiet" role="img" aria-label="Loss, from {written(losses[0]!)} to {written(losses.at(-1)!)}">
  <div class="losses">
    <span>{written(most)}</span><span>Loss</span><span>{most > least ? written(least) : ''}</span>
  </div>
  <div class="plot">
    <svg viewBox="0 0 1 1" preserveAspectRatio="none"><polyline points={points.join(' ')} /></svg>
  </div>
  <div class="steps"><span>0</span><span>Steps</span><span>{numeral(steps)}</span></div>
</div>

<style>
  .chart {
    display: grid;
    grid-template: minmax(0, 1fr) auto / 3.2em minmax(0, 1fr);
    gap: 2px 8px;
    font-size: 0.82rem;
  }
  .losses,
  .steps {
    display: flex;
    justify-content: space-between;
  }
  .losses {
    flex-direction: column;
    align-items: end;
  }
  .steps {
    grid-column: 2;
  }
  .plot {
    position: relative;
    border: solid var(--line);
    border-width: 0 0 1px 1px;
  }
  svg {
    position: absolute;
    top: 8px;
    width: 100%;
    height: calc(100% - 16px);
    overflow: visible;
  }
  polyline {
    fill: none;
    stroke: var(--focus);
    stroke-width: 2px;
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
</style>
