/** A photo of the library, or a picture from elsewhere. */
export type Subject = { photoId: number } | { file: File };

/** A subject as the engine takes it: a photo's id, or a picture's embedding. */
export type Example = { photoId: number } | { file: File; embedding: number[] };

export interface Search {
  view: 'search';
  text: string;
  like?: Example[];
  unlike?: Example[];
  /** Words that the user has said are no date or place. */
  literal?: string[];
  sort?: 'relevance' | 'date';
  /** Whether weaker matches are shown. */
  all?: boolean;
  /** How many results have been scrolled to. */
  top?: number;
}

export type Shelf =
  | { view: 'photos' }
  | { view: 'folder'; path: string }
  | { view: 'collection'; name: string }
  | { view: 'theme'; id: number; name: string };

/** Where the user is. A page is one of those in `pages.ts`. */
export type Place = Shelf | Search | { view: 'describe'; subject?: Subject } | { view: 'page'; page: string };

export const HOME: Place = { view: 'photos' };

export const pageNamed = (page: string): Place => ({ view: 'page', page });
