import { comparableName, isPictureName, withoutExtension } from '../file-kinds.ts';
import { tidyText } from './written-text.ts';

/** What cameras, phones and programs write where a caption belongs. Each is matched against a whole text. */
const BOILERPLATE = new RegExp(
  `^(${[
    /[^\p{L}\p{N}\p{So}]*/u,
    /(olympus|(konica )?minolta|konica|sanyo|kodak|samsung|pentax|epson|toshiba|ge|benq|vivitar|polaroid|premier)( digital)?( still)? camera( pictures?)?/,
    /digital (still ?)?(camera|image)|camera|(sony|minolta) dsc|dsc|dcim|exif_jpeg\w*|jpe?g( image)?|samsung( csc)?/,
    /<(samsung|digimax|kenox|vluu)[^>]*>/,
    /default|untitled|unknown|none|null|\(null\)|n\/a|no title|(image )?description|user ?comments?|binary comment/,
    /ascii|unicode|charset=\S*|screenshot|lead technologies.*|intel\(r\) .*library.*|acd systems digital imaging/,
    /(created|processed|edited|made) (with|by) (the )?(gimp|vsco(cam)?|snapseed|picasa|picsart)\b.*|creator: gd-jpeg.*/,
    // Huawei's shooting modes, and the state of other Android cameras.
    /dav|mde|cof|sdr|ptr|fbt|oznor\w*|nor|hdr(pl)?|rbt|rhdr|edf|bty|btf|mmexport\d+|(oplus|oppo)_\d+/,
    /dcim[\\/].*|\d{3}(media|gopro)\b.*|[\da-f]{32,}/,
    /(img[_-]?[ep]?|_mg_|_?dsc[_nf]?|_dsf|pxl_|dji_|gopr|pict|cimg|sam_|dcp_|mvimg_|p[\da-c_]\d\d)\d{4}[\d_-]*/,
  ]
    .map(({ source }) => source)
    .join('|')})$`,
  'iu',
);

/** The longest of these. Anything longer was written by someone. */
const MOST_CHARACTERS = 200;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** What a text may merely repeat. */
interface Origin {
  /** Make and model, as written. */
  device?: string;
  fileName?: string;
}

function namesDevice(text: string, device = ''): boolean {
  const [words, known] = [wordsOf(text), wordsOf(`${device} digital camera`)];
  return words.length > 0 && words.every((word) => known.includes(word));
}

/** `ladybug.jpg` may well be titled "Ladybug", so a name without its extension counts only if it is a serial one. */
function namesFile(text: string, fileName = ''): boolean {
  const [written, name] = [comparableName(text), comparableName(fileName)];
  if (written === name) return true;
  return !/\s/.test(text) && (isPictureName(text) || (/\d{3}/.test(text) && written === withoutExtension(name)));
}

const isBoilerplate = (text: string, { device, fileName }: Origin) =>
  text.length <= MOST_CHARACTERS && (BOILERPLATE.test(text) || namesDevice(text, device) || namesFile(text, fileName));

/** The first of these texts that a person wrote. */
export const firstCaption = (texts: (string | undefined)[], origin: Origin): string | undefined =>
  texts.map(tidyText).find((text) => text && !isBoilerplate(text, origin));

/** A user comment is also where phones and programs keep their settings: `key=1;`, `key: 1, other: 2`, or JSON. */
export const unlessSettings = (comment: string | undefined): string | undefined =>
  comment && !/[={]|\w ?: ?-?[\d.]+ ?[;,] ?\w{1,40} ?:|[^\s/]{40}/.test(comment.replace(/[^\0-\x7f]/g, ' '))
    ? comment
    : undefined;
