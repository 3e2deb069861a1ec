import { BertTokenizer } from '@huggingface/transformers';
import { Tensor } from 'onnxruntime-node';
import type { PictureSource } from '../media/byte-source.ts';
import { decodePicture } from '../media/pictures/decode-picture.ts';
import type { Matrix } from '../system/matrix.ts';
import { DENSENET_SIDES } from './densenet-graph.ts';
import { readModelJson } from './models.ts';
import { openGraph } from './open-graph.ts';

// A worker serves one folder of each model.
let densenet: ReturnType<typeof openGraph> | undefined;
let bert: ReturnType<typeof openGraph> | undefined;
let tokenizer: BertTokenizer | undefined;

const inRows = (data: Float32Array, rows: number): Matrix => ({ rows, columns: data.length / rows, data });

/** DenseNet's last feature map, a row for each position, in reading order. */
export async function pictureTokens({ model, source }: { model: string; source: PictureSource }): Promise<Matrix> {
  const { input, map } = DENSENET_SIDES;
  const pixels = (await decodePicture(source)).squashed(input);
  const run = await (densenet ??= openGraph(model, 'densenet'));
  return inRows(await run(new Tensor('uint8', pixels, [input, input, 3])), map * map);
}

/** BERT's states, a row for each token. A long text is cut where the model's window ends. */
export async function textTokens({ model, text }: { model: string; text: string }): Promise<Matrix> {
  tokenizer ??= new BertTokenizer(
    readModelJson(model, 'tokenizer.json'),
    readModelJson(model, 'tokenizer_config.json'),
  );
  const all = tokenizer.encode(text);
  const ids = Int32Array.from([...all.slice(0, -1).slice(0, Number(tokenizer.model_max_length) - 1), all.at(-1)!]);
  const run = await (bert ??= openGraph(model, 'bert'));
  return inRows(await run(new Tensor('int32', ids, [1, ids.length])), ids.length);
}
