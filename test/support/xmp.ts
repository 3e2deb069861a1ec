import { execFileSync } from 'node:child_process';
import { findProgram } from './files.ts';

const program = findProgram('exiftool');
export const hasExifTool = Boolean(program);

export const exiftool = (...options) =>
  execFileSync(program, ['-q', '-q', ...options], { encoding: 'utf8', maxBuffer: 2 ** 26 });

/** One object a file, keyed by group and tag, with plain numbers. */
export const tagsOf = (...options) => JSON.parse(exiftool('-json', '-n', ...options));

export const listOf = (value) => [value ?? []].flat().map(String);

export const xmpWith = (body, attributes = '') => `<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
    xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:lr="http://ns.adobe.com/lightroom/1.0/"
    xmlns:digiKam="http://www.digikam.org/ns/1.0/" ${attributes}>
   ${body}
  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>`;

export const bag = (name, ...items) =>
  `<${name}><rdf:Bag>${items.map((item) => `<rdf:li>${item}</rdf:li>`).join('')}</rdf:Bag></${name}>`;

export const languages = (name, texts) =>
  `<${name}><rdf:Alt>${Object.entries(texts)
    .map(([language, text]) => `<rdf:li xml:lang="${language}">${text}</rdf:li>`)
    .join('')}</rdf:Alt></${name}>`;
