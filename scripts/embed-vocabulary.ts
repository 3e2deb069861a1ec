// Writes the vocabulary's embeddings. Run it after changing a term or the model.
import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Encoder } from '../src-main/encoders/encoder.ts';
import { modelFolderIn, prepareModel } from '../src-main/encoders/model-folder.ts';
import { packEmbedding, readTerms, VOCABULARY_EMBEDDINGS } from '../src-main/encoders/vocabulary.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';

const model = modelFolderIn(modelsFolder());
await prepareModel(model, { report: () => undefined, note: console.error, signal: new AbortController().signal });
await using encoder = new Encoder(model, availableParallelism());
const embeddings = await Promise.all((await readTerms()).map((term) => encoder.embedText(term)));
await writeFile(VOCABULARY_EMBEDDINGS, embeddings.map(packEmbedding));
