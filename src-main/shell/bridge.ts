/** What the page can ask of the shell. A request that fails rejects with a sentence for the user. */
export interface Requests {
  session: () => Promise<Session>;
  /** The chosen folders' paths: none if the dialog was cancelled. */
  chooseFolders: () => Promise<string[]>;
  /** A folder to export to: null if the dialog was cancelled. */
  chooseDestination: () => Promise<string | null>;

  // Photos go by id, and the shell asks the engine where they are, so a page cannot name a file.
  /** Call it on `dragstart`, after `preventDefault()`. */
  dragOut: (photoIds: number[]) => Promise<void>;
  showInFolder: (photoId: number) => Promise<void>;
  openInEditor: (photoId: number) => Promise<void>;
  copyPicture: (photoId: number) => Promise<void>;

  /** One of the session's `recentLibraries`, or else one chosen in a dialog. The page is loaded anew. */
  openLibrary: (recent?: string) => Promise<void>;
  /** Asks where to keep an empty library, and opens it. */
  newLibrary: () => Promise<void>;
  showLog: () => Promise<void>;
  /** Keeps these for the next `session`, whichever library is open then: so sizes and switches, and nothing private. */
  keepLayout: (layout: Layout) => Promise<void>;
}

export type Layout = Record<string, number | boolean>;

export interface Session {
  /** The open library's folder. */
  library: string;
  /** The folders of other libraries, the latest first. */
  recentLibraries: string[];
  /** The engine died, and this page came from the one that replaced it. The address kept its `#` part. */
  engineRestarted: boolean;
  /** A page's own storage lasts no longer than the page. */
  layout: Layout;
}

/** A menu's shortcut fires only if the page has not called `preventDefault()` on that key. */
export type MenuCommand =
  | 'add-folder'
  | 'export'
  | 'settings'
  | 'find'
  /** Meant for the text field that has the focus, if one has. */
  | 'select-all'
  | 'back'
  | 'forward'
  | 'thumbnails-larger'
  | 'thumbnails-smaller'
  | 'show-library'
  | 'show-describe'
  | 'show-case-study';

/**
 * What a page cannot do for itself. The preload script puts it at `window.hashlight`; a browser has none.
 * Downloads need no bridge: a click on `<a download>` opens the system's save dialog.
 */
export interface Bridge extends Requests {
  /** Where a dropped file or folder is: empty if it is not on a disk. */
  pathOf: (file: File) => string;
  /** Returns a function that ends the subscription. */
  onMenuCommand: (listener: (command: MenuCommand) => void) => () => void;
}
