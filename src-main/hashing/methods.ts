/** UCGKANH learns from pairs alone, and the adversarial method from their labels. */
export const TRAINED_METHODS = ['ucgkanh', 'adversarial'] as const;
export type TrainedMethod = (typeof TRAINED_METHODS)[number];

export interface CodeKind {
  method: TrainedMethod;
  bits: number;
  /** Each method's usual length. Everyday search uses UCGKANH's. */
  active: boolean;
}

/** Of the codes that a library keeps, those of this method and length, or else of its usual length. */
export const chooseCodes = <Kept extends CodeKind>(
  kept: Kept[],
  { method = 'ucgkanh', bits }: Partial<Omit<CodeKind, 'active'>>,
): Kept | undefined => kept.find((codes) => codes.method === method && (bits ? codes.bits === bits : codes.active));
