export interface Position {
  lat: number;
  lon: number;
}

/** What one source says of a photo: the file itself, or a sidecar. A field that it does not give is absent. */
export interface Metadata {
  title?: string;
  description?: string;
  /** Each is a path from the top of its hierarchy: `['Animals', 'Dog']`, or just `['beach']`. */
  keywords?: string[][];
  /** From 0 to 5 stars, or −1 for rejected. */
  rating?: number;
  /** ISO 8601 on the camera's own clock, with an offset only where known: `2019-07-04T18:30:05+02:00`. */
  takenAt?: string;
  /** A sidecar's date that is not a camera's clock. Merging makes it `takenAt` only where nothing else gives one. */
  fallbackDate?: string;
  /** The fraction of that second, where the camera gives it. */
  subsecond?: number;
  /** Make and model, as a person would say them: `Canon EOS 40D`. */
  camera?: string;
  lens?: string;
  iso?: number;
  /** The f-number. */
  aperture?: number;
  exposureSeconds?: number;
  /** In millimetres. */
  focalLength?: number;
  gps?: Position;
  /** From the smallest to the largest: `Lisbon, Lisbon District, Portugal`. */
  place?: string;
  /** Google Photos has it in the bin. */
  trashed?: boolean;
}

/** Each field from the first source that gives it. */
export function firstOfEach(...sources: Metadata[]): Metadata {
  const fields = sources.toReversed().flatMap((source) => Object.entries(source));
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}
