import { useEffect, useRef, useState } from 'react'
import { verdictKey } from '../../../../shared/relations.ts'
import type { RelationCurve } from '../../../../shared/views/comparison.ts'
import { ClassLabel, formatCount, formatScore, PrecisionRecallCurve } from '../../../charts/index.ts'
import { useCommands } from '../../../commands/index.ts'
import { Panel } from '../../../widgets/index.ts'
import './slices.css'

/** `curves` opens with that of all relations, which stays in the chart behind the chosen one. */
export function Curves({ curves }: { curves: readonly RelationCurve[] }) {
  const [asked, setIndex] = useState(0)
  const index = Math.min(asked, curves.length - 1)
  const selectedRow = useRef<HTMLTableRowElement>(null)
  useEffect(() => selectedRow.current?.scrollIntoView({ block: 'nearest' }), [index])
  useCommands({
    'scores.down': () => setIndex(Math.min(index + 1, curves.length - 1)),
    'scores.up': () => setIndex(Math.max(index - 1, 0)),
  })

  return (
    <Panel
      title="Precision and recall, as less confident answers are let in"
      actions={index > 0 && <span className="muted small">Dashed: all relations</span>}
    >
      <PrecisionRecallCurve
        points={curves[index]?.points ?? []}
        behind={index > 0 ? curves[0]?.points : undefined}
      />
      <div className="curve-list scroll">
        <table className="figures class-table" role="grid" aria-label="Curves">
          <thead>
            <tr>
              <th>Class</th>
              <th>In gold</th>
              <th>Average precision</th>
            </tr>
          </thead>
          <tbody>
            {curves.map(({ of, gold, averagePrecision }, row) => (
              <tr
                key={of ? verdictKey(of) : ''}
                ref={row === index ? selectedRow : undefined}
                aria-selected={row === index}
                onClick={() => setIndex(row)}
              >
                <th scope="row">{of ? <ClassLabel verdict={of} /> : 'All relations, micro'}</th>
                <td>{formatCount(gold)}</td>
                <td>{formatScore(averagePrecision)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  )
}
