import { Encoder } from '../encoders/encoder.ts';
import { modelFolderIn } from '../encoders/model-folder.ts';

/**
 * Words have a worker of their own, so that they queue behind nothing else. It is just one: a second would take far
 * longer to load the model than the first takes to answer.
 */
export function startSearchEncoder(models: string, warm = false): Encoder {
  const encoder = new Encoder(modelFolderIn(models), 1);
  if (warm) encoder.warmUp();
  return encoder;
}
