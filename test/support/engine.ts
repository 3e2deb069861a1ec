import { Encoder } from '../../src-main/encoders/encoder.ts';
import { modelFolderIn } from '../../src-main/encoders/model-folder.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';
import { UNWATCHED } from '../../src-main/system/progress.ts';

export const MODEL = modelFolderIn(modelsFolder());

export const quietly = UNWATCHED;

/** The real encoder, keeping a list of the files that it opens and of what it runs the model on. */
export class WatchedEncoder extends Encoder {
  opened = [];
  embedded = [];

  constructor(options) {
    super(MODEL, 2, options);
  }

  async examine(path, reading) {
    this.opened.push(path);
    const found = await super.examine(path, reading);
    return found?.picture ? { ...found, picture: { ...found.picture, source: path } } : found;
  }

  async decode(source, reading) {
    return { ...(await super.decode(source, reading)), source };
  }

  embedPixels(decoded) {
    this.embedded.push(decoded.source);
    return super.embedPixels(decoded);
  }

  embedText(text) {
    this.embedded.push(text);
    return super.embedText(text);
  }
}
