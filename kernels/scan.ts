// The scan of the codes, in AssemblyScript. src-main/hashing/code-bank.ts lays out the memory that it reads.
//
// Codes lie by id in blocks of 16. A block is 16 bytes that say which of them exist, and then the first byte of each,
// the second byte of each, and so on. So one table lookup scores four bits of 16 codes (André et al., 2015).
// A page is 4,096 such blocks of the learnt bits, and then those of any further bits, which a Hamming scan leaves unread.

/** For each four bits of a code, what their 16 values score: at most 127. */
export const TABLES = memory.data(16 * 256, 16);
/** How many of the codes that were found have each score, as u32. */
const TALLY = memory.data(4 << 15, 16);
/** A block's scores as u16: those of its even ids, and then of its odd ones. */
const SUMS = memory.data(32, 16);
/** The pages start here. */
export const PAGES = (__heap_base + 63) & ~63;

/** What one byte of each of 16 codes scores. */
function scoresOf(bytes: usize, table: usize): v128 {
  const codes = v128.load(bytes);
  const low = v128.and(codes, i8x16.splat(15));
  const high = v128.and(i16x8.shr_u(codes, 4), i8x16.splat(15));
  return i8x16.add(v128.relaxed_swizzle(v128.load(table), low), v128.relaxed_swizzle(v128.load(table, 16), high));
}

/**
 * Writes to `found`, as pairs of u32, the id and score of each of the `count` best codes, and of some that tie with the
 * last. Gives their number. `found` needs room for every code. `allowed` has a byte for each id, or is 0.
 * The widths are in bytes, and `used` is the learnt one or the sum of both.
 */
export function scan(
  pages: u32,
  learntWidth: u32,
  furtherWidth: u32,
  used: u32,
  allowed: usize,
  count: u32,
  found: usize,
): u32 {
  // Scores are raised by 1 here, so that at first every code is above the bar.
  let bar: i32 = 0;
  let aboveBar: u32 = 0;
  let highest: i32 = 0;
  let end = found;

  for (let block: u32 = 0; block < 4096 * pages; block++) {
    const page = PAGES + (block >> 12) * 65536 * (1 + learntWidth + furtherWidth);
    const learnt = page + (block & 4095) * 16 * (1 + learntWidth);
    const further = page + 65536 * (1 + learntWidth) + (block & 4095) * 16 * furtherWidth;
    const wanted = allowed ? v128.and(v128.load(learnt), v128.load(allowed + 16 * block)) : v128.load(learnt);
    if (!v128.any_true(wanted)) continue;

    // Each lane sums two codes. The odd one's sum is kept apart as well, and taken out afterwards.
    let mixed = i16x8.splat(0x101);
    let odd = i16x8.splat(1);
    for (let table = TABLES, bytes = learnt + 16, last = bytes + 16 * learntWidth; table < TABLES + 32 * used;) {
      for (; bytes < last; bytes += 16, table += 32) {
        const scores = scoresOf(bytes, table);
        mixed = i16x8.add(mixed, scores);
        odd = i16x8.add(odd, i16x8.shr_u(scores, 8));
      }
      bytes = further;
      last = further + 16 * furtherWidth;
    }
    const even = i16x8.sub(mixed, i16x8.shl(odd, 8));
    if (!v128.any_true(i16x8.gt_s(i16x8.max_s(even, odd), i16x8.splat(<i16>bar)))) continue;

    v128.store(SUMS, even);
    v128.store(SUMS, odd, 16);
    for (let lanes = i8x16.bitmask(i8x16.ne(wanted, i8x16.splat(0))); lanes; lanes &= lanes - 1) {
      const lane = ctz(lanes);
      const score: i32 = load<u16>(SUMS + (lane & ~1) + 16 * (lane & 1));
      if (score <= bar) continue;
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
    if (load<i32>(pair, 4) + 1 >= bar) store<u64>(found + 8 * kept++, load<u64>(pair));
  return kept;
}
