/**
 * Each row that is still free leads a group, in the order given. Its neighbours are tried, and then those of whatever
 * joins, but always against the leader: so a slow change makes no chain.
 */
export async function* gather(
  order: number[],
  neighboursOf: (row: number) => number[],
  whichBelong: (leader: number, rows: number[]) => number[] | Promise<number[]>,
): AsyncGenerator<number[]> {
  const taken = new Set<number>();
  for (const leader of order) {
    if (taken.has(leader)) continue;
    const [group, tried] = [[leader], new Set<number>()];
    for (const member of group) {
      taken.add(member);
      const fresh = neighboursOf(member).filter((row) => !taken.has(row) && !tried.has(row) && tried.add(row));
      if (fresh.length > 0) for (const row of await whichBelong(leader, fresh)) group.push(row);
    }
    yield group;
  }
}
