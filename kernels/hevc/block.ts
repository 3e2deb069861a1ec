/** Bytes between the rows of a block of i16, whatever its size. Rows are worked on eight samples at a time. */
export const ROW = 64;

/** The block in hand: its prediction, to which its residual is then added. */
export const BLOCK = memory.data(32 * ROW, 16);
/** Its coefficients, column by column. They are all 0 between blocks. */
export const COEFFICIENTS = memory.data(32 * ROW, 16);
