import { extname } from 'node:path';
import { withoutExtension } from '../file-kinds.ts';
import { cutToBytes } from './written-text.ts';

const SUPPLEMENT = '.supplemental-metadata';
/** Takeout cuts a name to this length before it adds a copy's number and `.json`. */
const CUT_LENGTH = 46;

/** What Google Photos adds to an edited copy's name, in the language of the account. */
const EDITED = (
  'edited,effects,smile,mix,bearbeitet,modifié,editado,editada,ha editado,editat,modificato,bewerkt,edytowane,' +
  'redigerad,redigeret,redigert,muokattu,upraveno,upravené,szerkesztett,düzenlendi,изменено,змінено,編集済み,' +
  '수정됨,已修改,已编辑,已編輯'
).split(',');

/** `a(1)` is `a` and `(1)`. */
function splitCopy(name: string): [string, string] {
  const copy = /\(\d+\)$/.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - copy.length), copy];
}

function withoutSupplement(name: string): string {
  const dot = name.lastIndexOf('.');
  return dot > 0 && SUPPLEMENT.startsWith(name.slice(dot)) ? name.slice(0, dot) : name;
}

/** The stem of the photo that this one is an edited copy of. In a long name the ending is itself cut short. */
function uneditedStem(stem: string): string | undefined {
  const [base, copy] = splitCopy(stem);
  const dash = base.lastIndexOf('-');
  const ending = base.slice(dash + 1);
  const edited = EDITED.some((word) => word === ending || (base.length >= CUT_LENGTH && word.startsWith(ending)));
  return dash > 0 && edited ? base.slice(0, dash) + copy : undefined;
}

/** Finds the name of a photo's JSON. All names are in their comparable form. */
export function takeoutFinder(sidecars: string[], photos: Set<string>): (photo: string) => string | undefined {
  const described = new Map<string, string>();
  for (const name of sidecars.filter((sidecar) => sidecar.endsWith('.json'))) {
    const [base, copy] = splitCopy(name.slice(0, -'.json'.length));
    described.set(withoutSupplement(base) + copy, name);
  }
  if (!described.size) return () => undefined;
  const byStem = Map.groupBy(photos, withoutExtension);
  const cutOf = (name: string) => name.slice(0, CUT_LENGTH);
  const bases = new Set([...byStem.keys()].map((stem) => splitCopy(uneditedStem(stem) ?? stem)[0]));
  const byCut = Map.groupBy(bases, cutOf);

  /** Photos whose names differ only past the cut get numbered JSON files, in an order that no name tells. */
  const isAmbiguous = (cut: string) => described.has(`${cut}(1)`) && (byCut.get(cut) ?? []).length > 1;

  function under(name: string, copy: string): string | undefined {
    const cuts = [cutOf(name), cutToBytes(name, CUT_LENGTH)].filter((cut) => !isAmbiguous(cut));
    const stems = [withoutExtension(name)].filter((stem) => !photos.has(stem));
    const keys = [name, ...cuts.map(withoutSupplement), ...stems];
    return keys.map((key) => described.get(key + copy)).find(Boolean);
  }

  /** `a(1).jpg` may be a name of its own, or the second `a.jpg`, whose JSON is `a.jpg(1).json`. */
  function own(photo: string): string | undefined {
    const [base, copy] = splitCopy(withoutExtension(photo));
    return described.get(photo) ?? (copy ? under(base + extname(photo), copy) : undefined) ?? under(photo, '');
  }

  return (photo) => {
    const stem = uneditedStem(withoutExtension(photo));
    // The edited copy of a HEIC or a RAW is a JPEG.
    const originals = stem ? [stem + extname(photo), ...(byStem.get(stem) ?? [])] : [];
    return [photo, ...originals].map(own).find(Boolean);
  };
}
