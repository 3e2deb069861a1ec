<script lang="ts">
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import ImageUp from '@lucide/svelte/icons/image-up';
  import Search from '@lucide/svelte/icons/search';
  import icon from '../../resources/icons/icon.svg';

  interface Props {
    text: string;
    onsearch: (text: string) => void;
    onpicture: (file: File) => void;
    onaddfolder: () => void;
  }

  let { text, onsearch, onpicture, onaddfolder }: Props = $props();
  let picker: HTMLInputElement;

  function onchange() {
    const file = picker.files?.[0];
    if (file) onpicture(file);
    picker.value = '';
  }
</script>

<header>
  <h1><img src={icon} alt="Hashlight" width="34" height="34" /></h1>
  <label>
    <Search size={18} />
    <input
      type="search"
      aria-label="Search your photos"
      placeholder="Describe a photo, such as “a dog jumping into a lake”"
      value={text}
      oninput={({ currentTarget }) => onsearch(currentTarget.value)}
      onkeydown={({ key }) => key === 'Enter' && onsearch(text)}
      {@attach (input) => input.focus()}
    />
  </label>
  <input bind:this={picker} type="file" accept="image/*" hidden {onchange} />
  <button class="button" onclick={() => picker.click()}><ImageUp size={18} /> Describe a picture</button>
  <button class="button" onclick={onaddfolder}><FolderPlus size={18} /> Add folder</button>
</header>

<style>
  header {
    display: flex;
    gap: 0.6rem;
    align-items: center;
    padding: 0.7rem 1rem;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    display: flex;
  }
  label {
    display: flex;
    flex: 1;
    gap: 0.6rem;
    align-items: center;
    min-width: 0;
    padding: 0 0.8rem;
    border-radius: 8px;
    background: var(--sunken);
    color: var(--quiet);
  }
  label:focus-within {
    outline: 2px solid var(--focus);
  }
  label input {
    flex: 1;
    min-width: 0;
    padding: 0.57em 0;
    border: 0;
    outline: 0;
    background: none;
    color: var(--text);
  }
</style>
