import { Encoder } from '../../src-main/encoders/encoder.ts';
import { modelFolderIn } from '../../src-main/encoders/model-folder.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';

export const MODEL = modelFolderIn(modelsFolder());

export const quietly = { report() {}, note() {}, signal: new AbortController().signal };

/** The real encoder, keeping a list of the files that it opens and of what it runs the model on. */
export class WatchedEncoder extends Encoder {
  opened = [];
  embedded = [];

  constructor() {
    super(MODEL, 2);
  }

  fingerprint(path) {
    this.opened.push(path);
    return super.fingerprint(path);
  }

  embedPicture(source) {
    this.embedded.push(source);
    return super.embedPicture(source);
  }

  embedText(text) {
    this.embedded.push(text);
    return super.embedText(text);
  }
}
