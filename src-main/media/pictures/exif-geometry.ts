import type { Directory } from '../containers/tiff.ts';
import type { Size } from './geometry.ts';

export const EXIF_DIRECTORY = 0x8769;

export const sizeOf = (width?: number, height?: number): Size | undefined =>
  width && height && Math.min(width, height) >= 1
    ? { width: Math.round(width), height: Math.round(height) }
    : undefined;

/** The size in two neighbouring tags, by default ImageWidth and ImageLength. */
export const taggedSize = (directory: Directory | undefined, widthTag = 0x100) =>
  sizeOf(directory?.number(widthTag), directory?.number(widthTag + 1));

export const exifOrientation = (first?: Directory) => first?.number(0x112);

/** PixelXDimension and PixelYDimension. */
export const exifSize = (first?: Directory) => taggedSize(first?.child(EXIF_DIRECTORY), 0xa002);
