import { join } from 'node:path';
import { app, type Session } from 'electron';
import type { Dialogs } from './dialogs.ts';

/** A file that the page offers, such as a list or a backup, goes where the user says in the system's save dialog. */
export function saveDownloads(session: Session, dialogs: Dialogs): void {
  session.on('will-download', (_event, item) => {
    item.setSaveDialogOptions({
      title: `Save ${item.getFilename()}`,
      defaultPath: join(app.getPath('documents'), item.getFilename()),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    item.once('done', (_event, state) => {
      if (state === 'interrupted')
        dialogs.complain(`${item.getFilename()} was not saved`, 'The disk may be full, or the folder read-only.');
    });
  });
}
