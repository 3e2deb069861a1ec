import { readFileSync } from 'node:fs';

/** Linux's account of a process. One that has just ended has none. */
function account(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** A process and all that descend from it. */
export function familyOf(pid: number): number[] {
  const children = account(pid, `task/${pid}/children`).split(' ').filter(Boolean);
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

/** What a process and its descendants hold in memory. Pages that they share count once. */
export const megabytesOf = (pid: number): number =>
  familyOf(pid).reduce((sum, each) => sum + Number(/^Pss:\s+(\d+)/m.exec(account(each, 'smaps_rollup'))?.[1] ?? 0), 0) * 1.024e-3;
