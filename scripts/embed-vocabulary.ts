// Writes the vocabulary's embeddings and calibration. Run it after changing a term or the model.
import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { EMBEDDING_SIZE, Encoder } from '../src-main/encoders/encoder.ts';
import { modelFolderIn, prepareModel } from '../src-main/encoders/model-folder.ts';
import {
  type Calibration,
  packEmbedding,
  phrased,
  readTerms,
  VOCABULARY_CALIBRATION,
  VOCABULARY_EMBEDDINGS,
} from '../src-main/encoders/vocabulary.ts';
import { modelsFolder } from '../src-main/system/default-folders.ts';
import { indices, mean } from '../src-main/system/matrix.ts';
import { UNWATCHED } from '../src-main/system/progress.ts';

const model = modelFolderIn(modelsFolder());
await prepareModel(model, UNWATCHED);
await using encoder = new Encoder(model, availableParallelism());
const terms = await readTerms();
const bare = await Promise.all(terms.map((term) => encoder.embedSearch(term, term)));
await writeFile(
  VOCABULARY_EMBEDDINGS,
  bare.map(({ embedding }) => packEmbedding(embedding)),
);

const sample = indices(terms.length).filter((row) => row % 12 === 0);
const inSentences = await Promise.all(sample.map((row) => encoder.embedText(phrased(terms[row]!))));
const shiftOf = (at: number) => mean(sample.map((row, index) => inSentences[index]![at]! - bare[row]!.embedding[at]!));
const calibration: Calibration = {
  shift: indices(EMBEDDING_SIZE).map((at) => Number(shiftOf(at).toFixed(5))),
  centre: indices(EMBEDDING_SIZE).map((at) => Number(mean(bare.map(({ embedding }) => embedding[at]!)).toFixed(5))),
  rarities: bare.map(({ rarity }) => Number(rarity.toFixed(1))),
};
await writeFile(VOCABULARY_CALIBRATION, JSON.stringify(calibration));
