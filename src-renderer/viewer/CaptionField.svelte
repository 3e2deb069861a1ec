<script lang="ts">
  import { onKeys } from '../controls/keys.ts';

  interface Props {
    text: string;
    placeholder: string;
    onsave: (before: string, after: string) => void;
  }

  let { text, placeholder, onsave }: Props = $props();
  let saved = $derived(text);
  let draft = $derived(text);

  function save() {
    const [before, after] = [saved, draft.trim().normalize()];
    if (after === before) return;
    saved = after;
    onsave(before, after);
  }

  /** Chrome 114 has no `field-sizing`. */
  function grow(field: HTMLTextAreaElement) {
    void draft;
    field.style.height = '0';
    field.style.height = `${field.scrollHeight + 3}px`;
  }
</script>

<textarea
  class="field"
  aria-label="Caption"
  {placeholder}
  bind:value={draft}
  onblur={() => queueMicrotask(save)}
  onkeydown={(event) => onKeys(event, { Enter: save })}
  {@attach grow}></textarea>

<style>
  textarea {
    flex: none;
    max-height: 40vh;
    resize: none;
  }
</style>
