/** Formats the cells of a report's table as text. */
import { isMarked, type MarkedSentence, type ReportSection } from '../../../shared/views/report-sections.ts'

export interface Column {
  readonly name: string
  readonly numeric: boolean
  readonly cells: readonly string[]
  /** For each cell, the sentence that it holds, if its entities are to be marked. */
  readonly sentences: readonly (MarkedSentence | undefined)[]
}

/** Replaces by a space what XML or TeX cannot hold: control characters, non-characters and lone surrogates. */
export const blankUnprintable = (text: string): string =>
  text.replace(/[\s\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]+/gu, ' ')

/** Puts text on one line, with only what can be printed. */
export const printable = (text: string): string => blankUnprintable(text).trim()

/** These columns share one number format, so that an interval has the same decimals as the figure that it bounds. */
const interval = ['Difference', 'Low', 'High']

export const getColumns = ({ columns, rows }: ReportSection): Column[] =>
  columns.map((name, index) => {
    const values = rows.map((row) => row[index] ?? null)
    const alike = interval.includes(name)
      ? rows.flatMap((row) => interval.map((each) => row[columns.indexOf(each)]))
      : values
    const write = numberWriter(
      alike.filter((value) => typeof value === 'number'),
      name,
    )
    return {
      name: printable(name),
      numeric: values.every((value) => (typeof value === 'string' ? /^\d+$/.test(value) : !isMarked(value))),
      cells: values.map((value) =>
        typeof value === 'string' ? printable(value) : isMarked(value) ? printable(value.text) : write(value),
      ),
      sentences: values.map((value) => (isMarked(value) ? value : undefined)),
    }
  })

/**
 * Gives all numbers of a column the same decimals: none for counts, two for percentages, three for fractions such as
 * κ.
 */
export function numberWriter(values: readonly number[], name: string): (value: number | null) => string {
  const decimals = values.every(Number.isInteger) ? 0 : values.every((value) => Math.abs(value) <= 1) ? 3 : 2
  const style = new Intl.NumberFormat(
    'en',
    // A p of 0.0001 must not pass for 0.
    /(^| )p$/.test(name)
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: decimals, maximumFractionDigits: decimals, signDisplay: 'negative' },
  )
  return (value) => (value === null || Number.isNaN(value) ? '–' : style.format(value).replace('-', '−'))
}
