type Notes = { path: string; reason: string }[];

/** Files under their reasons, `most` of each: a library can have thousands that are skipped for the same one. */
export function groupByReason(problems: { skipped: Notes; warnings: Notes } | undefined, most: number) {
  // Map.groupBy is newer than the oldest browser that this runs in.
  const groups = new Map<string, string[]>();
  for (const { path, reason } of problems ? [...problems.skipped, ...problems.warnings] : []) {
    if (!groups.get(reason)?.push(path)) groups.set(reason, [path]);
  }
  return [...groups].map(([reason, paths]) => {
    const more = paths.length > most ? [`and ${(paths.length - most).toLocaleString('en')} more`] : [];
    return { reason, lines: [...paths.slice(0, most), ...more] };
  });
}
