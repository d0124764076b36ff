import { useVirtualizer } from '@tanstack/react-virtual'
import { ArrowDown, ArrowUp } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import {
  describeConfidence,
  describeSource,
  type FactColumn,
  type FactSearch,
} from '../../../shared/views/graph.ts'
import { useApiQuery, useRelationTitle } from '../../api/index.ts'
import { useCommand, useCommands } from '../../commands/index.ts'
import { StatusBadge } from '../facts/StatusBadge.tsx'
import { EntityLink } from './EntityLink.tsx'
import { FactPanel } from './FactPanel.tsx'
import { useKept } from './useKept.ts'

const rowHeight = 32
/** The rows are read three pages at a time: the one that the view starts in, and one on each side. */
const pageSize = 60

const columns: readonly (readonly [FactColumn, string])[] = [
  ['head', 'Head'],
  ['relation', 'Relation'],
  ['tail', 'Tail'],
  ['status', 'Status'],
  ['confidence', 'Confidence'],
]

interface FactTableProps {
  /** Under this name its order and selection are kept while the user is elsewhere. */
  readonly name: string
  readonly search: Pick<FactSearch, 'filter' | 'query' | 'entityId'>
  readonly empty: ReactNode
  readonly onTotal?: (total: number) => void
  /** What Escape does when no fact is selected. */
  readonly onBack?: () => void
  /** Stands beside the table while no fact is selected. */
  readonly children?: ReactNode
}

/** Facts in rows, of which only those near the view exist, and the selected one's evidence. */
export function FactTable({ name, search, empty, onTotal, onBack, children }: FactTableProps) {
  const [order, setOrder] = useKept<Pick<FactSearch, 'sort' | 'reversed'>>(`order ${name}`, () => ({
    sort: 'confidence',
    reversed: false,
  }))
  const listing = JSON.stringify([search, order])
  const [cursor, setCursor] = useKept<{ listing: string; index: number; factId: number } | null>(
    `cursor ${name}`,
    () => null,
  )
  const selected = cursor?.listing === listing ? cursor : null
  const [span, setSpan] = useKept(`span ${name}`, () => ({ listing, offset: 0 }))
  const offset = span.listing === listing ? span.offset : 0
  const input = { ...search, ...order, offset, limit: 3 * pageSize }
  const page = useApiQuery('graph.facts', input, { keepPrevious: true }).data
  const total = page?.total
  const getTitle = useRelationTitle()

  const frame = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing here is memoised.
  const rows = useVirtualizer({
    count: total ?? 0,
    getScrollElement: () => frame.current,
    estimateSize: () => rowHeight,
    paddingStart: rowHeight,
    scrollPaddingStart: rowHeight,
    scrollPaddingEnd: rowHeight,
    overscan: 8,
    onChange({ range }) {
      const wanted = Math.max(0, Math.floor((range?.startIndex ?? 0) / pageSize) - 1) * pageSize
      if (range && wanted !== offset) setSpan({ listing, offset: wanted })
    },
  })
  const getRow = (index: number) => page?.rows[index - page.offset]

  // A review may move the selected fact to another row, or out of the table.
  const found = page?.rows.findIndex(({ id }) => id === selected?.factId) ?? -1
  const index = page && found >= 0 ? page.offset + found : undefined
  function select(wanted: number) {
    const row = getRow(wanted)
    if (row) setCursor({ listing, index: wanted, factId: row.id })
    rows.scrollToIndex(wanted)
  }
  const next = () =>
    select(index === undefined ? (selected?.index ?? rows.range?.startIndex ?? 0) : index + 1)
  const previous = () => select(Math.max(0, (index ?? selected?.index ?? 0) - 1))
  useCommands(
    {
      'graph.nextFact': next,
      'graph.selectDown': next,
      'graph.previousFact': previous,
      'graph.selectUp': previous,
    },
    Boolean(total),
  )
  useCommand('graph.back', () => (selected ? setCursor(null) : onBack?.()))

  const hasRows = Boolean(total)
  const startIndex = useRef(selected?.index ?? offset)
  useEffect(() => {
    if (!hasRows) return
    rows.scrollToIndex(startIndex.current, { align: 'center' })
    startIndex.current = 0
  }, [rows, listing, hasRows])
  useEffect(() => {
    if (total !== undefined) onTotal?.(total)
  }, [total, onTotal])

  return (
    <div className="graph-panes">
      {total === 0 ? (
        empty
      ) : (
        <div
          ref={frame}
          className="fact-table scroll"
          role="grid"
          aria-label="Facts"
          aria-rowcount={(total ?? 0) + 1}
          tabIndex={0}
        >
          <div role="rowgroup" style={{ height: rows.getTotalSize() }}>
            <div role="row" aria-rowindex={1} style={{ height: rowHeight }}>
              {columns.map(([column, title]) => {
                const isSorted = column === order.sort
                const isFalling = order.reversed !== (column === 'confidence')
                return (
                  <div
                    key={column}
                    role="columnheader"
                    aria-sort={isSorted ? (isFalling ? 'descending' : 'ascending') : undefined}
                  >
                    <button
                      className="row"
                      onClick={() => setOrder({ sort: column, reversed: isSorted && !order.reversed })}
                    >
                      {title}
                      {isSorted && (isFalling ? <ArrowDown /> : <ArrowUp />)}
                    </button>
                  </div>
                )
              })}
              <div role="columnheader">Source</div>
            </div>
            {rows.getVirtualItems().map(({ index: place, start }) => {
              const fact = getRow(place)
              if (!fact) return null
              const title = getTitle(fact.relation)
              const source = fact.source && describeSource(fact.source)
              return (
                <div
                  key={fact.id}
                  role="row"
                  aria-rowindex={place + 2}
                  aria-selected={place === index}
                  style={{ top: start, height: rowHeight }}
                  onClick={() => select(place)}
                >
                  <div role="gridcell">
                    <EntityLink {...fact.head} />
                  </div>
                  <div role="gridcell" title={title}>
                    <bdi className="truncate">{title}</bdi>
                  </div>
                  <div role="gridcell">
                    <EntityLink {...fact.tail} />
                  </div>
                  <div role="gridcell">
                    <StatusBadge status={fact.status} />
                  </div>
                  <div
                    role="gridcell"
                    className="numeric"
                    title={
                      fact.calibrated ? undefined : 'A rough estimate. Facts like it have had too few reviews'
                    }
                  >
                    {describeConfidence(fact)}
                  </div>
                  <div role="gridcell" className="muted small" title={source}>
                    <bdi className="truncate">{fact.source?.document}</bdi>
                    {fact.source?.page !== undefined && <span>, p. {fact.source.page}</span>}
                  </div>
                </div>
              )
            })}
          </div>
        </div>
      )}
      {selected ? <FactPanel factId={selected.factId} onReview={next} /> : children}
    </div>
  )
}
