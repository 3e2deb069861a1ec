import { UserError } from '../../system/user-error.ts';
import { type Days, describeDays, MONTHS } from './calendar.ts';
import type { Period } from './dates.ts';
import type { Condition } from './condition.ts';

/** `before` and `after` leave the period itself out. `since` and `until` take it in. */
export type Relation = 'in' | 'before' | 'after' | 'since' | 'until';

export function dateFilter(period: Period, relation: Relation): Condition {
  if ('first' in period) {
    if (relation !== 'in') throw new UserError('That date needs its year.');
    const months = Array.from({ length: period.count }, (_, step) => ((period.first + step - 1) % 12) + 1);
    const [first, last] = [months[0]!, months.at(-1)!].map((month) => MONTHS[month - 1]);
    const when = first === last ? `in ${first}` : `from ${first} to ${last}`;
    return { filter: { field: 'month', months }, label: `Taken ${when} of any year` };
  }
  const { from, before } = period;
  const days: Days = {
    in: period,
    before: { before: from },
    after: { from: before },
    since: { from },
    until: { before },
  }[relation];
  return { filter: { field: 'taken', ...days }, label: `Taken ${describeDays(days)}` };
}
