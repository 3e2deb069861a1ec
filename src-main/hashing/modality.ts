export const MODALITIES = ['image', 'text'] as const;

export type Modality = (typeof MODALITIES)[number];

export const OTHER = { image: 'text', text: 'image' } as const;

export const perModality = <Value>(make: (modality: Modality) => Value): Record<Modality, Value> => ({
  image: make('image'),
  text: make('text'),
});
