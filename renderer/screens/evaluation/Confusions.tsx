import { ArrowRight, Info } from 'lucide-react'
import { useMemo, useState } from 'react'
import type { Confusion } from '../../../shared/metrics/types.ts'
import type { RunView } from '../../../shared/views/scores.ts'
import { ClassLabel, formatCount } from '../../charts/index.ts'
import { Checkbox, Notice, Panel } from '../../widgets/index.ts'
import { CellSentences } from './CellSentences.tsx'
import {
  buildMatrix,
  keepConfused,
  listMistakes,
  mostClassesShown,
  type Cell,
  type Matrix,
} from './matrix.ts'
import { MatrixGrid } from './MatrixGrid.tsx'
import './confusions.css'

const mistakesShown = 30

function Mistakes({ matrix, onSelect }: { matrix: Matrix; onSelect: (cell: Cell) => void }) {
  const mistakes = listMistakes(matrix)
  return (
    <div className="mistakes scroll">
      <Panel title="Commonest mistakes">
        <p className="muted small">
          {mistakes.length === 0 ? 'There are none.' : 'Labelled → predicted.'} Choose a cell, by a click or
          the arrow keys, to read its sentences.
        </p>
        <ul>
          {mistakes.slice(0, mistakesShown).map((cell) => (
            <li key={cell.key}>
              <button className="row" onClick={() => onSelect(cell)}>
                <ClassLabel relationClass={cell.gold} />
                <ArrowRight role="img" aria-label="predicted as" />
                <ClassLabel relationClass={cell.predicted} />
                <span className="numeric muted">{formatCount(cell.count)}</span>
              </button>
            </li>
          ))}
        </ul>
      </Panel>
    </div>
  )
}

export function Confusions({
  run,
  confusions,
}: {
  run: RunView | undefined
  confusions: readonly Confusion[]
}) {
  const whole = useMemo(() => buildMatrix(confusions), [confusions])
  const [showsAll, setShowsAll] = useState(false)
  /** The mistake that was last chosen from the list, whose classes the matrix must have. */
  const [listedKey, setListedKey] = useState<string>()
  const matrix = useMemo(
    () =>
      showsAll
        ? whole
        : keepConfused(
            whole,
            whole.rows.flat().find(({ key }) => key === listedKey),
          ),
    [whole, showsAll, listedKey],
  )
  const [key, setKey] = useState<string>()
  const selected = matrix.rows.flat().find((cell) => cell.key === key)
  const select = (cell: Cell) => setKey(cell.key)

  return (
    <div className="confusions panes">
      <div className="matrix-pane">
        {whole.classes.length > mostClassesShown && (
          <div className="row small">
            <span className="grow muted">
              {matrix !== whole && `The ${matrix.classes.length} classes that are confused most.`}
            </span>
            <Checkbox
              label={`Show all ${whole.classes.length} classes`}
              checked={showsAll}
              onChange={setShowsAll}
            />
          </div>
        )}
        <MatrixGrid matrix={matrix} selected={selected} onSelect={select} />
      </div>
      <aside>
        {selected ? (
          <CellSentences key={key} run={run} cell={selected} onClose={() => setKey(undefined)} />
        ) : (
          <Mistakes
            matrix={whole}
            onSelect={(cell) => {
              setListedKey(cell.key)
              select(cell)
            }}
          />
        )}
        <Notice icon={Info}>
          A test set whose errors you read is really a development set: expect a lower score on new text.
        </Notice>
      </aside>
    </div>
  )
}
