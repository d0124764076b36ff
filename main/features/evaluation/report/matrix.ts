/** A confusion matrix as a report's table. */
import { byClass } from '../../../../shared/metrics/tally.ts'
import type { Confusion } from '../../../../shared/metrics/types.ts'
import { classKey } from '../../../../shared/relations.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import type { ClassNamer } from '../../../../shared/views/scores.ts'

export function tabulateConfusions(
  cells: readonly Confusion[],
  nameClass: ClassNamer,
): Pick<ReportSection, 'columns' | 'rows' | 'isMatrix' | 'note'> {
  const seen = cells.flatMap(({ gold, predicted }) => [gold, predicted])
  const classes = [
    ...new Map(seen.map((relationClass) => [classKey(relationClass), relationClass])).values(),
  ].sort(byClass)
  const byGold = Map.groupBy(cells, ({ gold }) => classKey(gold))
  return {
    isMatrix: true,
    columns: ['Labelled', ...classes.map(nameClass)],
    rows: classes.map((gold) => {
      const counts = new Map(
        byGold.get(classKey(gold))?.map(({ predicted, count }) => [classKey(predicted), count]),
      )
      return [nameClass(gold), ...classes.map((predicted) => counts.get(classKey(predicted)) ?? 0)]
    }),
    note: 'Rows are the labels, and columns the predictions.',
  }
}
