/** Some words in a row that may be a date or a place, and what stands round them. */
export interface Run {
  /** What leads in, in small letters: `in`, `before`, or nothing. */
  cue: string;
  /** The cue came after `taken` or the like, which leaves no doubt. */
  isExplicit: boolean;
  text: string;
  /** Missing at the start of a clause. */
  previous?: string;
  /** Missing at the end of a clause. */
  next?: string;
  /** How many words the whole description has. */
  searchLength: number;
  /** The search is a whole sentence, which says what a picture shows sooner than when or where it was taken. */
  isSentence: boolean;
}

export const oneOf = (words: string): RegExp => new RegExp(`^(${words.replaceAll(' ', '|')})$`, 'i');

const JOINS = oneOf(
  'in on at from with without by near during before after since until and or & but when while taken not except ' +
    'last this yesterday',
);

/** Something new begins after it. Before any other word, `in May` may be the start of `in May costumes`. */
export const standsAlone = ({ next }: Run): boolean => next === undefined || JOINS.test(next);
