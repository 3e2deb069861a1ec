import { modelFolderIn, prepareModel } from '../../src-main/encoders/model-folder.ts';
import { modelsFolder } from '../../src-main/system/default-folders.ts';

/** The tests run the real model, which is downloaded once, to where the app keeps it. */
export default () => prepareModel(modelFolderIn(modelsFolder()), { report() {}, signal: new AbortController().signal });
