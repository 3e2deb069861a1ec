/** How well a sentence fits a picture, given how well its closest words fit it anyway. Above 0 is a match. */
export const sentenceScore = (cosine: number, hub: number): number => (cosine - 0.75 * hub) / 0.03 - 0.45;
