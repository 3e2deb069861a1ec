<script lang="ts">
  import type { BackendChoice } from '../../src-main/hashing/backends/names.ts';
  import { getApp } from '../app/context.ts';
  import { answer, engine, resultOf, type Status } from '../engine.ts';
  import { fetched } from '../latest.svelte.ts';
  import Group from './Group.svelte';
  import Row from './Row.svelte';

  let { status }: { status: Status } = $props();
  const { library, notices } = getApp();

  const DEVICES: Record<BackendChoice, string> = {
    auto: 'The fastest that works',
    native: 'TensorFlow (NVIDIA CUDA)',
    webgpu: 'Graphics card (WebGPU)',
    wasm: 'Processor',
  };

  /** The engine answers every change with all the settings, so no change at all reads them. */
  const save = (json: { processor?: number; backend?: BackendChoice }) => answer(engine.settings.$post({ json }));
  const settings = fetched(() => save({}));
  let processor = $derived(settings.value?.processor ?? 100);
  let backend = $derived(settings.value?.backend ?? 'auto');
  const hasGpu = $derived(backend !== 'wasm' && (settings.value?.encoder.device ?? 'cpu') !== 'cpu');
  const reader = $derived(hasGpu ? 'graphics card' : 'processor');

  const { method, bits } = $derived(status.hashing);
  const index = $derived(
    method === 'ucgkanh'
      ? `${bits}-bit codes, learnt from your photos. They are learnt again as the library grows.`
      : 'Codes are learnt from your photos once there are enough of them. Search works meanwhile.',
  );
  const train = () => notices.attempt(() => library.change(engine.jobs.train.$post({ json: {} })));

  const keywords = $derived.by(() => {
    if (!status.keywordLearning) return 'Learn the keywords on your photos, to suggest them for the rest.';
    const { f1, inUse } = status.keywordLearning;
    const scores = `What was learnt scored ${f1.learnt.toFixed(2)}, and similar photos ${f1.similar.toFixed(2)}`;
    return `${scores}, so ${inUse ? 'it now suggests' : 'they go on suggesting'} your keywords.`;
  });
  const learn = () =>
    notices.attempt(async () => {
      const job = await library.change(answer(engine.jobs.train.$post({ json: { method: 'adversarial' } })));
      await library.change(resultOf(engine, job));
    });
</script>

<Group title="Performance">
  <Row
    name="Processor"
    meaning={settings.error ??
      'How much of it reading photos may use, from the next run on. Searching always comes first.'}
  >
    <input
      type="range"
      aria-label="Share of the processor"
      aria-valuetext="{processor}%"
      min="5"
      max="100"
      step="5"
      disabled={!settings.value}
      bind:value={processor}
      onchange={() => notices.attempt(() => save({ processor }))}
    />
    <span>{processor}%</span>
  </Row>
  <Row name="Compute device" meaning="Where the search index is trained. Photos are read on the {reader}.">
    <select
      class="field"
      aria-label="Compute device"
      disabled={!settings.value}
      bind:value={backend}
      onchange={() => notices.attempt(() => save({ backend }))}
    >
      {#each Object.entries(DEVICES) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
  </Row>
  <Row name="Search index" meaning={index}>
    <button class="button" disabled={library.busy || status.photos === 0} onclick={train}>Train now</button>
  </Row>
  <Row name="Your keywords" meaning={keywords}>
    <button class="button" disabled={library.busy || status.photos === 0} onclick={learn}>Learn keywords</button>
  </Row>
</Group>

<style>
  span {
    width: 3em;
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
</style>
