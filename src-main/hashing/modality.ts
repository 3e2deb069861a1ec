export const MODALITIES = ['image', 'text'] as const;

export type Modality = (typeof MODALITIES)[number];

export const perModality = <Value>(make: (modality: Modality) => Value): Record<Modality, Value> => ({
  image: make('image'),
  text: make('text'),
});
