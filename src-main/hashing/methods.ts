/** UCGKANH learns from pairs alone, and the adversarial method from their labels. */
export const TRAINED_METHODS = ['ucgkanh', 'adversarial'] as const;
