export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
