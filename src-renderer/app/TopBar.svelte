<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import ImageUp from '@lucide/svelte/icons/image-up';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import { pickFile } from '../controls/files.ts';
  import IconButton from '../controls/IconButton.svelte';
  import { describeFile } from '../describe/describe-file.ts';
  import SearchBox from '../search/SearchBox.svelte';
  import { getApp } from './context.ts';

  const app = getApp();
  const { navigation, preferences } = app;
</script>

<header>
  <IconButton
    icon={PanelLeft}
    label="Sidebar"
    aria-expanded={preferences.sidebar}
    onclick={() => (preferences.sidebar = !preferences.sidebar)}
  />
  <IconButton icon={ArrowLeft} label="Back" disabled={!navigation.canGoBack} onclick={() => navigation.back()} />
  <IconButton
    icon={ArrowRight}
    label="Forward"
    disabled={!navigation.canGoForward}
    onclick={() => navigation.forward()}
  />
  <SearchBox />
  <IconButton
    icon={ImageUp}
    label="Search with a picture"
    onclick={() => pickFile((file) => app.notices.attempt(() => describeFile(app, file)))}
  />
</header>

<style>
  header {
    display: flex;
    flex: none;
    gap: 2px;
    align-items: center;
    height: 56px;
    padding: 0 16px 0 12px;
    border-bottom: 1px solid var(--line);
  }
</style>
