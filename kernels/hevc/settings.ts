// What the headers say. The caller sets each before a picture, from src-main/media/pictures/heif/hevc-headers.ts.

export let width = 0;
export let height = 0;
export let log2Ctb = 0;
export let log2LeastCb = 0;
export let log2LeastTb = 0;
export let log2MostTb = 0;
export let log2QpGroup = 0;
export let transformDepth = 0;
export let sliceQp = 0;
export let cbQpOffset = 0;
export let crQpOffset = 0;
export let qpDeltas = false;
export let strongSmoothing = false;
export let signHiding = false;
export let transformSkip = false;
export let wavefront = false;
export let lumaOffsets = false;
export let chromaOffsets = false;

/** For each size of block and each plane: 64 weights in diagonal order, and then the DC's. */
export const SCALING = memory.data(4 * 3 * 65);
