// Searches in large libraries, through the command line and over HTTP, beside rclip and FAISS. Part of it searches in this
// process, which `npm run bench:search` therefore gives the engine's heap.
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { EMBEDDING_SIZE, Encoder } from '../src-main/encoders/encoder.ts';
import { modelFolderIn } from '../src-main/encoders/model-folder.ts';
import { CodeBank, signsOf } from '../src-main/hashing/code-bank.ts';
import { EXTRA_BITS } from '../src-main/hashing/refiner.ts';
import { codeTableName } from '../src-main/library/code-index.ts';
import { Hashers } from '../src-main/library/hashers.ts';
import { openLibrary } from '../src-main/library/library.ts';
import { diskUseOf } from '../src-main/library/summary.ts';
import { VectorTable } from '../src-main/library/vector-table.ts';
import { searchSchema } from '../src-main/search/options.ts';
import { Searcher } from '../src-main/search/searcher.ts';
import { answer } from '../src-main/server/client.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { indices } from '../src-main/system/matrix.ts';
import {
  describeMachine,
  hashlight,
  median,
  millisecondsOf,
  run,
  runParts,
  scratch,
  secondsOf,
  spread,
} from './harness.ts';
import { largeLibrary } from './large-library.ts';
import { megabytesOf } from './memory.ts';
import { faiss, fillRclipIndex, rclip } from './peers.ts';
import { FILTERED_SEARCHES, SEARCHES } from './searches.ts';
import { serve } from './served.ts';

const SIZES = [10_000, 100_000, 1_000_000];
const MILLION = 1_000_000;

/** Answers at once for words that it has seen. */
class RememberingEncoder extends Encoder {
  readonly #known = new Map<string, ReturnType<Encoder['embedSearch']>>();

  override embedSearch(text: string, words: string) {
    if (!this.#known.has(text)) this.#known.set(text, super.embedSearch(text, words));
    return this.#known.get(text)!;
  }
}

async function wholeCommands() {
  for (const rows of [1_000, 100_000]) {
    const [library, cwd, peer] = [await largeLibrary(rows), fillRclipIndex(rows), rclip()];
    const rounds = SEARCHES.slice(0, 12).map((text) => ({
      ours: secondsOf(() => hashlight(library, ['search', '--', text])),
      theirs: secondsOf(() => run(peer, ['-n', text], { cwd })),
    }));
    const [ours, theirs] = (['ours', 'theirs'] as const).map((side) =>
      median(rounds.slice(1).map((round) => round[side])),
    );
    console.log(
      `${rows} photos, a whole search: ${ours!.toFixed(2)} s, rclip -n ${theirs!.toFixed(2)} s, ${(theirs! / ours!).toFixed(2)} times as fast`,
    );
  }
}

async function runningEngine(rows: number) {
  const library = await largeLibrary(rows);
  const start = performance.now();
  await using server = await serve(library);
  const search = (text: string) => answer(server.client.search.$post({ json: { text } }));
  await search(FILTERED_SEARCHES.at(-1)!);
  const ready = (performance.now() - start) / 1000;
  await server.atRest();

  const examples = indices(30).map((step) => 1 + 331 * step);
  const times = {
    'words, HTTP': spread(await millisecondsOf(SEARCHES, search)),
    'words and filters, HTTP': spread(await millisecondsOf(FILTERED_SEARCHES, search)),
    'filters alone, HTTP': spread(await millisecondsOf(['in 2019', 'rating:4+', 'camera:canon', 'in July'], search)),
    'like a photo, HTTP': spread(
      await millisecondsOf(examples, (example) => answer(server.client.search.$post({ json: { like: [example] } }))),
    ),
  };
  const megabytes = megabytesOf(server.pid);
  const described = await millisecondsOf(examples, (example) =>
    answer(server.client.describe.$post({ json: { example } })),
  );
  const piped = hashlight<{ ms: number }>(library, ['search', '-'], SEARCHES.join('\n')).map(({ ms }) => ms);
  const { catalogue, vectors } = await diskUseOf(library);
  console.log(
    `${rows} photos: first answer ${ready.toFixed(2)} s after starting, ${megabytes.toFixed(0)} MB in memory, ` +
      `${((catalogue + vectors) / rows).toFixed(0)} bytes a photo on disk`,
  );
  console.table({ ...times, 'describe a photo, HTTP': spread(described), 'words, `search -`': spread(piped) });
}

/** Writes the first `bytes` of each of a table's vectors to a file. */
async function written(table: VectorTable<'float16'> | VectorTable<'uint8'>, bytes: number) {
  const path = scratch('faiss-rows');
  rmSync(path, { force: true });
  await table.scan(({ ids, values: { buffer, byteOffset, byteLength } }) => {
    const rows = Array.from(
      ids,
      (_, row) => new Uint8Array(buffer, byteOffset + (row * byteLength) / ids.length, bytes),
    );
    appendFileSync(path, Buffer.concat(rows));
  });
  return { path, [Symbol.dispose]: () => rmSync(path) };
}

async function besideFaiss() {
  using library = await openLibrary(await largeLibrary(MILLION));
  await using hashers = new Hashers(library);
  await using encoder = new RememberingEncoder(modelFolderIn(modelsFolder()), 1);
  const searcher = new Searcher({ library, hashers }, encoder);
  const search = (text: string) => searcher.findPhotos(searchSchema.parse({ text, top: 10 }));
  await millisecondsOf(SEARCHES, search);
  const ours = await millisecondsOf(SEARCHES, search);

  const queries = scratch('faiss-queries');
  const embeddings = await Promise.all(SEARCHES.slice(0, 40).map((text) => encoder.embedText(text)));
  writeFileSync(queries, new Float16Array(embeddings.flatMap((embedding) => [...embedding])));
  const flat = await (async () => {
    using rows = await written(library.embeddings.image.table, 2 * EMBEDDING_SIZE);
    return faiss('flat', EMBEDDING_SIZE, rows.path, queries);
  })();

  const hasher = hashers.active()!;
  const codes = await Promise.all(
    embeddings.map(
      async (embedding) => (await hashers.indexOf(hasher).codesOf({ modality: 'text', embedding }, 'image', [])).code,
    ),
  );
  writeFileSync(queries, Buffer.concat(codes));
  const stored = hasher.bits + EXTRA_BITS;
  const table = await VectorTable.open(library.vectors, codeTableName(hasher.id, 'image'), 'uint8', stored / 8);
  const bank = new CodeBank(hasher.bits, EXTRA_BITS);
  await table.scan((part) => bank.add(part));
  using rows = await written(table, hasher.bits / 8);
  console.log('The top 10 of a million, with the words already embedded');
  console.table({
    'the whole search': spread(ours),
    'FAISS IndexFlatIP': spread(flat),
    [`Hamming scan, ${hasher.bits} bits`]: spread(await millisecondsOf(codes, (code) => bank.scan(signsOf(code), 10))),
    'FAISS IndexBinaryFlat': spread(faiss('binary', hasher.bits, rows.path, queries)),
  });
}

console.log(describeMachine());
await runParts({
  commands: wholeCommands,
  engine: async () => {
    for (const rows of SIZES) await runningEngine(rows);
  },
  faiss: besideFaiss,
});
