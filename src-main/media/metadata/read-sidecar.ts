import { basename } from 'node:path';
import { isPictureName, withoutExtension } from '../file-kinds.ts';
import type { Metadata } from './metadata.ts';
import { reconcile } from './reconcile.ts';
import { brokenSidecar, sidecarRoot, sidecarText } from './sidecar-file.ts';
import { readXmp } from './xmp.ts';

/** What an XMP sidecar or Google Takeout's JSON says. A broken one is a `UserError`; the system's errors pass. */
export async function readSidecar(path: string): Promise<Metadata> {
  const text = await sidecarText(path);
  if (!text.trim()) return {};
  if (!/\.json$/i.test(path)) return reconcile({ xmp: [readXmp(sidecarRoot(path, text))] }, photoName(path));
  // Its schema library takes longer to load than everything else here.
  const { readTakeout } = await import('./takeout.ts');
  return readTakeout(parseJson(path, text));
}

/** As near as a sidecar's own name tells it. */
function photoName(path: string): string {
  const inner = withoutExtension(basename(path));
  return isPictureName(inner) ? inner : basename(path);
}

function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw brokenSidecar(path, 'Its JSON is damaged or cut short. If it came from Google Takeout, unpack it again.');
  }
}
