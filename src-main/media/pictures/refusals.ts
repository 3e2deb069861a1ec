/** Why a file is refused before any decoder sees it, as a sentence to follow its path. */
export const TOO_MANY_BYTES = 'It is larger than 4 GB, the most that Hashlight reads.';

export const whyNoPicture = (bytes: number): string =>
  bytes === 0 ? 'The file is empty.' : 'It is not a picture that Hashlight can read.';
