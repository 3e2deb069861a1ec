<script lang="ts">
  import ImageUp from '@lucide/svelte/icons/image-up';
  import ScanText from '@lucide/svelte/icons/scan-text';
  import { getApp } from '../app/context.ts';
  import type { Subject } from '../app/places.ts';
  import Blank from '../controls/Blank.svelte';
  import { pickFile } from '../controls/files.ts';
  import ViewHeader from '../controls/ViewHeader.svelte';
  import { describeFile } from './describe-file.ts';
  import Description from './Description.svelte';

  let { subject }: { subject?: Subject } = $props();
  const app = getApp();
  const pick = () => pickFile((file) => app.notices.attempt(() => describeFile(app, file)));
</script>

<ViewHeader title="Describe a picture" detail={subject && 'file' in subject ? subject.file.name : ''}>
  {#if subject}<button class="button" onclick={pick}><ImageUp size={16} /> Choose another</button>{/if}
</ViewHeader>

{#if subject}
  <Description {subject} />
{:else}
  <div>
    <Blank
      icon={ScanText}
      title="Drop or paste a picture here"
      text="Hashlight finds keywords for it, the closest captions in your library, and photos like it. It works for your own photos too: right-click one, and choose Describe."
    >
      <button class="button primary" onclick={pick}><ImageUp size={16} /> Choose a picture</button>
    </Blank>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex: 1;
    margin: 0 20px 20px;
    border: 2px dashed var(--line);
    border-radius: 14px;
  }
</style>
