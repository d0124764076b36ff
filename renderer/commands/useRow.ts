import { useEffect, useRef, useState } from 'react'
import { useCommands } from './hooks.ts'

/** The selected one of a table's rows, moved by key and kept in sight. */
export function useRow<Row>(screen: 'patterns' | 'terms', rows: readonly Row[]) {
  const [wanted, select] = useState(0)
  const index = Math.max(0, Math.min(wanted, rows.length - 1))
  const element = useRef<HTMLTableRowElement>(null)
  useEffect(() => element.current?.scrollIntoView({ block: 'nearest' }), [index])
  useCommands(
    { [`${screen}.next`]: () => select(index + 1), [`${screen}.previous`]: () => select(index - 1) },
    rows.length > 0,
  )
  const rowProps = (row: number) => ({
    ref: row === index ? element : undefined,
    'aria-selected': row === index,
    onClick: () => select(row),
  })
  return { selected: rows.at(index), index, select, rowProps }
}
