import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual'
import { Undo2 } from 'lucide-react'
import { useEffect, useRef, type CSSProperties } from 'react'
import { classKey } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import type { ClassNamer } from '../../../shared/views/scores.ts'
import { ClassLabel, useClassNamer } from '../../charts/index.ts'
import { useCommands } from '../../commands/index.ts'
import { cellAcross, cellBeside, type Cell, type Matrix } from './matrix.ts'
import './matrix.css'

const compact = new Intl.NumberFormat('en', { notation: 'compact' })

const describe = ({ gold, predicted, count }: Cell, nameClass: ClassNamer) =>
  `${nameClass(gold)} predicted as ${nameClass(predicted)}: ${plural(count, 'pair')}`

/** A cell's size in pixels. A small matrix has room for larger cells. */
const cellHeights = { roomy: 40, dense: 25 }

interface MatrixGridProps {
  readonly matrix: Matrix
  readonly selected: Cell | undefined
  readonly onSelect: (cell: Cell) => void
}

/** Gold down the side, predictions along the top. The arrows go from one filled cell to the next. */
export function MatrixGrid({ matrix, selected, onSelect }: MatrixGridProps) {
  const nameClass = useClassNamer()
  const { classes, rows } = matrix
  const first = rows.flat()[0]
  const frame = useRef<HTMLDivElement>(null)
  const isRoomy = classes.length <= 10
  const cellHeight = cellHeights[isRoomy ? 'roomy' : 'dense']
  const inTabOrder = selected ?? first
  // eslint-disable-next-line react-hooks/incompatible-library -- The rule is for React Compiler, which is not used.
  const virtualizer = useVirtualizer({
    count: classes.length,
    getScrollElement: () => frame.current,
    estimateSize: () => cellHeight,
    // More than the heading's height, which the rows' places leave out.
    overscan: 10,
    // The row with the focus stays, however far it is scrolled away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), inTabOrder?.row ?? 0])].sort((a, b) => a - b),
  })

  const move = (towards: typeof cellBeside, step: -1 | 1) => () => {
    const next = selected ? towards(matrix, selected, step) : first
    if (next) onSelect(next)
  }
  useCommands({
    'scores.left': move(cellBeside, -1),
    'scores.right': move(cellBeside, 1),
    'scores.up': move(cellAcross, -1),
    'scores.down': move(cellAcross, 1),
  })

  useEffect(() => {
    const cell = frame.current?.querySelector<HTMLElement>('[aria-selected=true]')
    cell?.focus({ preventScroll: true })
    cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [selected?.key])

  return (
    <div ref={frame} className="matrix-frame scroll">
      <div
        className="matrix"
        role="grid"
        aria-label="Confusion matrix"
        aria-colcount={classes.length + 1}
        aria-rowcount={classes.length + 1}
        data-roomy={isRoomy || undefined}
        style={{ '--classes': classes.length, '--cell-height': `${cellHeight}px` } as CSSProperties}
      >
        <div role="row">
          <div role="columnheader" className="matrix-corner">
            {classes.some(({ reversed }) => reversed) && (
              <span className="matrix-key row">
                <Undo2 /> The head comes second
              </span>
            )}
            <span>Predicted →</span>
            <span>Labelled ↓</span>
          </div>
          {classes.map((relationClass, column) => (
            <div
              key={classKey(relationClass)}
              role="columnheader"
              data-current={column === selected?.column || undefined}
            >
              <ClassLabel relationClass={relationClass} />
            </div>
          ))}
        </div>
        {virtualizer.getVirtualItems().map(({ index: row }) => (
          <div key={row} role="row" aria-rowindex={row + 2} style={{ gridRow: row + 2 }}>
            <div role="rowheader" data-current={row === selected?.row || undefined}>
              {classes[row] && <ClassLabel relationClass={classes[row]} />}
            </div>
            {rows[row]?.map((cell) => (
              <button
                key={cell.key}
                role="gridcell"
                aria-colindex={cell.column + 2}
                aria-selected={cell === selected}
                title={describe(cell, nameClass)}
                tabIndex={cell === inTabOrder ? 0 : -1}
                data-tone={cell.row === cell.column ? 'accent' : 'bad'}
                style={{ gridColumn: cell.column + 2, '--share': cell.share } as CSSProperties}
                onClick={() => onSelect(cell)}
              >
                {compact.format(cell.count)}
              </button>
            ))}
          </div>
        ))}
      </div>
    </div>
  )
}
