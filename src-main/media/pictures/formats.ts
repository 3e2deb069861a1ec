export const RAW_FORMATS = ['dng', 'cr2', 'cr3', 'nef', 'arw', 'raf', 'orf', 'rw2', 'pef', 'raw'] as const;
export const FORMATS = ['jpeg', 'png', 'webp', 'avif', 'gif', 'tiff', 'heic', 'jxl', ...RAW_FORMATS] as const;

/** What a file holds, whatever its name. `raw` is any other maker's RAW. */
export type Format = (typeof FORMATS)[number];

export const isRaw = (format: Format): boolean => (RAW_FORMATS as readonly Format[]).includes(format);
