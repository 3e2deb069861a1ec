import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, dialog, type OpenDialogOptions } from 'electron';
import { messageOf, UserError } from '../system/user-error.ts';

export const holdsLibrary = (folder: string): boolean => existsSync(join(folder, 'catalogue.sqlite'));

const isEmptyFolder = (path: string) => statSync(path).isDirectory() && readdirSync(path).length === 0;

export type Dialogs = ReturnType<typeof dialogsOf>;

/** The system's own dialogs. A choice that is cancelled gives nothing. */
export function dialogsOf(window: BrowserWindow) {
  async function folders(title: string, buttonLabel: string, ...more: NonNullable<OpenDialogOptions['properties']>) {
    const properties = ['openDirectory' as const, ...more];
    return (await dialog.showOpenDialog(window, { title, message: title, buttonLabel, properties })).filePaths;
  }
  const box = (message: string, detail: string) => ({ type: 'error' as const, title: app.name, message, detail });

  return {
    photoFolders: () => folders('Choose folders of photos', 'Add', 'multiSelections'),

    destination: async () => (await folders('Choose where to put the copies', 'Export', 'createDirectory'))[0],

    async library() {
      const [folder] = await folders('Choose the folder of a Hashlight library', 'Open');
      if (folder === undefined || holdsLibrary(folder)) return folder;
      throw new UserError(`${folder} is not a Hashlight library. To search the photos in it, use Add Folder.`);
    },

    async placeForLibrary() {
      const title = 'Name the new library, and choose where to keep it';
      const defaultPath = join(app.getPath('documents'), 'Hashlight library');
      const { filePath } = await dialog.showSaveDialog(window, { title, defaultPath, buttonLabel: 'Create' });
      if (!filePath) return undefined;
      if (existsSync(filePath) && !isEmptyFolder(filePath))
        throw new UserError(`${filePath} exists already, and was left as it is. Choose another name.`);
      return filePath;
    },

    complain: (message: string, error: unknown) => void dialog.showMessageBox(window, box(message, messageOf(error))),

    /** Closing the dialog picks the last of the choices. */
    async choose<Choice extends string>(message: string, detail: string, buttons: Choice[]): Promise<Choice> {
      const choices = { buttons, defaultId: 0, cancelId: buttons.length - 1, noLink: true };
      return buttons[(await dialog.showMessageBox(window, { ...box(message, detail), ...choices })).response]!;
    },
  };
}
