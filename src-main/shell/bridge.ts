/** What a page cannot do for itself. The preload script puts it at `window.hashlight`; a browser has none. */
export interface Bridge {
  /** The chosen folders' paths: none if the dialog was cancelled. */
  chooseFolders: () => Promise<string[]>;
}
