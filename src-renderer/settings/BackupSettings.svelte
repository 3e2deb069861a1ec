<script lang="ts">
  import { LIMITS } from '../../src-main/system/limits.ts';
  import SidecarDialog from '../actions/SidecarDialog.svelte';
  import { getApp } from '../app/context.ts';
  import { pickFile, saveAs } from '../controls/files.ts';
  import { answer, engine } from '../engine.ts';
  import { counted, numeral } from '../wording.ts';
  import Group from './Group.svelte';
  import Row from './Row.svelte';

  const { library, notices, overlays } = getApp();

  /** Swedish writes its dates as ISO 8601 does. */
  const backUp = () => saveAs(`hashlight-backup-${new Date().toLocaleDateString('sv')}.json`, engine.backup.$get());

  async function restore(body: File) {
    if (body.size > LIMITS.backupBytes) throw new Error(`${body.name} is too large to be a backup from Hashlight.`);
    const { photos, missing, collections, searches } = await library.change(
      answer(engine.restore.$post({}, { init: { body } })),
    );
    notices.say(
      `Restored your work on ${counted(photos, 'photo')}, ${counted(collections, 'collection')} and ` +
        `${counted(searches, 'saved search', 'saved searches')}.` +
        (missing > 0 ? ` ${numeral(missing)} of the photos will get theirs when they are in the library.` : ''),
    );
  }
</script>

<Group title="Your work">
  <Row
    name="Backup"
    meaning="Your captions, keywords, collections and saved searches. Restoring adds, and takes nothing away."
  >
    <button class="button" onclick={() => notices.attempt(backUp)}>Back up…</button>
    <button class="button" onclick={() => pickFile((file) => notices.attempt(() => restore(file)), '.json')}>
      Restore…
    </button>
  </Row>
  <Row
    name="XMP sidecars"
    meaning="Puts your captions and keywords beside the originals, where Lightroom and others read them."
  >
    <button class="button" onclick={() => overlays.open(SidecarDialog, {})}>Review…</button>
  </Row>
</Group>
