import { Undo2 } from 'lucide-react'
import { useEffect, useRef, type CSSProperties } from 'react'
import { verdictKey } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import { ClassLabel, nameOfClass } from '../../charts/index.ts'
import { useCommands } from '../../commands/index.ts'
import { cellAcross, cellBeside, type Cell, type Matrix } from './matrix.ts'
import './matrix.css'

const compact = new Intl.NumberFormat('en', { notation: 'compact' })

const describe = ({ gold, predicted, count }: Cell) =>
  `${nameOfClass(gold)} predicted as ${nameOfClass(predicted)}: ${plural(count, 'pair')}`

interface MatrixGridProps {
  readonly matrix: Matrix
  readonly selected: Cell | undefined
  readonly onSelect: (cell: Cell) => void
}

/** Gold down the side, predictions along the top. The arrows go from one filled cell to the next. */
export function MatrixGrid({ matrix, selected, onSelect }: MatrixGridProps) {
  const { classes, rows } = matrix
  const first = rows.flat()[0]
  const grid = useRef<HTMLDivElement>(null)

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
    const cell = grid.current?.querySelector<HTMLElement>('[aria-selected=true]')
    cell?.focus({ preventScroll: true })
    cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [selected?.key])

  return (
    <div className="matrix-frame scroll">
      <div
        ref={grid}
        className="matrix"
        role="grid"
        aria-label="Confusion matrix"
        aria-colcount={classes.length + 1}
        data-roomy={classes.length <= 10 || undefined}
        style={{ '--classes': classes.length } as CSSProperties}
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
          {classes.map((verdict, column) => (
            <div
              key={verdictKey(verdict)}
              role="columnheader"
              data-current={column === selected?.column || undefined}
            >
              <ClassLabel verdict={verdict} />
            </div>
          ))}
        </div>
        {classes.map((verdict, row) => (
          <div key={verdictKey(verdict)} role="row">
            <div role="rowheader" data-current={row === selected?.row || undefined}>
              <ClassLabel verdict={verdict} />
            </div>
            {rows[row]?.map((cell) => (
              <button
                key={cell.key}
                role="gridcell"
                aria-colindex={cell.column + 2}
                aria-selected={cell === selected}
                aria-label={describe(cell)}
                title={describe(cell)}
                tabIndex={cell === (selected ?? first) ? 0 : -1}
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
