/** A confusion matrix, cut down to what a page can hold. Its classes are numbered, and the numbers head the columns. */
import type { ReportSection } from '../../../shared/views/report-sections.ts'

const mostClasses = 20

const sum = (counts: readonly number[]) => counts.reduce((all, count) => all + count, 0)

/** Keeps the classes with the most mistakes, and pools the rest in a last row and column. Other sections are unchanged. */
export function fitMatrix(section: ReportSection): ReportSection {
  if (!section.isMatrix) return section
  const [corner = '', ...names] = section.columns
  const all = [...names.keys()]
  const getCount = (gold: number, predicted: number) => Number(section.rows[gold]?.[predicted + 1])
  const byMistakes = all
    .map((own) => ({
      own,
      mistakes: sum(all.map((other) => (other === own ? 0 : getCount(own, other) + getCount(other, own)))),
    }))
    .sort((a, b) => b.mistakes - a.mistakes)
    .map(({ own }) => own)
  const pooled = all.length > mostClasses + 1 ? byMistakes.slice(mostClasses) : []
  const groups = [
    ...all.filter((own) => !pooled.includes(own)).map((own) => ({ name: names[own] ?? '', members: [own] })),
    ...(pooled.length > 0 ? [{ name: `The other ${pooled.length} classes`, members: pooled }] : []),
  ]
  const pooledHits = sum(pooled.map((own) => getCount(own, own))).toLocaleString('en')
  return {
    ...section,
    columns: [corner, ...groups.map((_, index) => String(index + 1))],
    rows: groups.map(({ name, members }, index) => [
      `${index + 1}. ${name}`,
      ...groups.map((column) =>
        sum(members.flatMap((gold) => column.members.map((predicted) => getCount(gold, predicted)))),
      ),
    ]),
    note: [
      section.note,
      'A column has the number of its class’s row.',
      pooled.length > 0 &&
        `Only the ${mostClasses} classes with the most mistakes are apart. Of the pairs in the last cell, ${pooledHits} are right. The CSV report has every class.`,
    ]
      .filter(Boolean)
      .join(' '),
  }
}
