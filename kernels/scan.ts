// The scan of the codes, in AssemblyScript. src-main/hashing/code-bank.ts lays out the memory that it reads.
//
// Codes lie by id in blocks of 16. A block is 16 bytes that say which of them exist, and then the first byte of each,
// the second byte of each, and so on. So one table lookup scores four bits of 16 codes (André et al., 2015).

/** For each four bits of a code, what their 16 values score: at most 127. */
export const TABLES = memory.data(16 * 1024, 16);
/** How many of the codes that were found have each score, as u32. */
const TALLY = memory.data(4 << 16, 16);
/** All memory from here on is the caller's. */
export const FREE = (__heap_base + 63) & ~63;

/**
 * Writes to `found`, as pairs of u32, the id and score of each of the `count` best codes, and of any later ones that
 * tie with the last. Gives their number. `allowed` has a byte for each id, or is 0. `found` needs room for every code.
 */
export function scan(blocks: usize, blockCount: u32, width: u32, allowed: usize, count: u32, found: usize): u32 {
  // Scores are raised by 1 here, which leaves 0 for a code that is passed over.
  let bar: u32 = 0;
  let aboveBar: u32 = 0;
  let highest: u32 = 0;
  let end = found;
  const nibble = i8x16.splat(15);

  for (let block: u32 = 0; block < blockCount; block++) {
    const at = blocks + block * 16 * (width + 1);
    let wanted = v128.load(at);
    if (allowed) wanted = v128.and(wanted, v128.load(allowed + 16 * block));
    if (!v128.any_true(wanted)) continue;

    // Each lane sums two codes. The odd one's sum is kept apart as well, and taken out afterwards.
    let mixed = i16x8.splat(0x101);
    let odd = i16x8.splat(1);
    for (let bytes = at + 16, last = bytes + 16 * width, table = TABLES; bytes < last; bytes += 16, table += 32) {
      const codes = v128.load(bytes);
      const low = v128.relaxed_swizzle(v128.load(table), v128.and(codes, nibble));
      const high = v128.relaxed_swizzle(v128.load(table, 16), v128.and(i16x8.shr_u(codes, 4), nibble));
      const scores = i8x16.add(low, high);
      mixed = i16x8.add(mixed, scores);
      odd = i16x8.add(odd, i16x8.shr_u(scores, 8));
    }
    const even = i16x8.sub(mixed, i16x8.shl(odd, 8));
    if (!v128.any_true(i16x8.gt_u(i16x8.max_u(even, odd), i16x8.splat(<i16>bar)))) continue;

    const sums = memory.data(48, 16);
    v128.store(sums, even);
    v128.store(sums, odd, 16);
    v128.store(sums, wanted, 32);
    for (let lane: u32 = 0; lane < 16; lane++) {
      const score: u32 = load<u16>(sums + (lane & ~1) + 16 * (lane & 1));
      if (score <= bar || !load<u8>(sums + lane, 32)) continue;
      store<u32>(end, 16 * block + lane);
      store<u32>(end, score - 1, 4);
      end += 8;
      highest = max(highest, score);
      store<u32>(TALLY + 4 * score, load<u32>(TALLY + 4 * score) + 1);
      for (aboveBar++; aboveBar >= max<u32>(1, count); aboveBar -= load<u32>(TALLY + 4 * bar)) bar++;
    }
  }
  memory.fill(TALLY, 0, 4 * (highest + 1));

  let kept: u32 = 0;
  for (let pair = found; pair < end; pair += 8)
    if (load<u32>(pair, 4) + 1 >= bar) store<u64>(found + 8 * kept++, load<u64>(pair));
  return kept;
}
