import { z } from 'zod';
import { firstCaption } from './boilerplate.ts';
import { captureTime } from './capture-time.ts';
import { positionAt } from './field-values.ts';
import { uniteKeywords } from './keywords.ts';
import { firstOfEach, type Metadata } from './metadata.ts';

/** One odd field does not cost the others. */
const ifValid = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** Takeout writes some numbers as text. */
const number = z.number().or(z.string().trim().min(1).transform(Number));
const time = ifValid(z.object({ timestamp: number }));
const position = ifValid(
  z
    .object({ latitude: number, longitude: number })
    .transform(({ latitude, longitude }) => positionAt(latitude, longitude)),
);

const TakeoutPhoto = z
  .object({
    /** The file's name when it was uploaded. */
    title: ifValid(z.string()),
    description: ifValid(z.string()),
    photoTakenTime: time,
    /** Of the upload. */
    creationTime: time,
    geoData: position,
    geoDataExif: position,
    people: ifValid(z.array(z.object({ name: z.string() }))),
    trashed: ifValid(z.boolean()),
  })
  .refine((photo) => photo.photoTakenTime ?? photo.creationTime);

/** Reads what Google Takeout says of one photo. Any other JSON, an album's included, says nothing. */
export function readTakeout(json: unknown): Metadata {
  const photo = TakeoutPhoto.safeParse(json).data;
  if (!photo) return {};
  const seconds = photo.photoTakenTime?.timestamp;
  return firstOfEach({
    description: firstCaption([photo.description], { fileName: photo.title }),
    keywords: uniteKeywords(photo.people?.map(({ name }) => [name]) ?? []),
    fallbackDate: seconds ? captureTime(new Date(seconds * 1000).toJSON()?.replace('Z', '+00:00'))?.takenAt : undefined,
    gps: photo.geoData ?? photo.geoDataExif,
    trashed: photo.trashed || undefined,
  });
}
