import { scoreNames } from '../../../../shared/views/extraction.ts'
import { Equal, TrendingUp } from 'lucide-react'
import type { PairedTest } from '../../../../shared/metrics/paired.ts'
import { plural } from '../../../../shared/text.ts'
import {
  describeGroups,
  getConclusion,
  formatP,
  isSignificant,
  signed,
  type Comparison,
} from '../../../../shared/views/comparison.ts'
import { enough, titleOfRun, type RunView } from '../../../../shared/views/scores.ts'
import { ClassLabel, formatCount, formatScore } from '../../../charts/index.ts'
import { FigureTable, RowName } from '../../../widgets/FigureTable.tsx'
import { Notice, Panel } from '../../../widgets/index.ts'
import { Headline } from '../Headline.tsx'

interface OutcomeProps {
  readonly runs: readonly [RunView, RunView]
  readonly comparison: Comparison
}

function Difference({ runs: [run, against], test }: Pick<OutcomeProps, 'runs'> & { test: PairedTest }) {
  return (
    <>
      <Headline
        label="Difference"
        name={scoreNames.given}
        value={signed(test.difference)}
        note={`95% interval ${signed(test.low)} to ${signed(test.high)}`}
        figures={{
          [titleOfRun(run)]: formatScore(test.first.f1),
          [titleOfRun(against)]: formatScore(test.second.f1),
          'Randomisation test': `p = ${formatP(test.p)}`,
        }}
      />
      <Notice
        tone={isSignificant(test) ? 'accent' : 'neutral'}
        icon={isSignificant(test) ? TrendingUp : Equal}
      >
        {getConclusion(test, run.id, against.id)}
      </Notice>
    </>
  )
}

export function Outcome({ runs, comparison }: OutcomeProps) {
  const { test, classes, testPairs, byDocument, leftOut, rounds, seed } = comparison
  return (
    <div className="scores-column scroll">
      {test ? (
        <Difference runs={runs} test={test} />
      ) : (
        <Notice>
          Too few test pairs for a score: it needs {enough.testPairs} that both runs predicted,{' '}
          {enough.testRelations} of them with a relation. Label more, and train both again.
        </Notice>
      )}
      <p className="muted small">
        On {plural(testPairs, 'test pair')} in {describeGroups(comparison)}
        {leftOut > 0 && `, leaving out ${formatCount(leftOut)} that only one run predicted`}.
        {test &&
          ` Paired bootstrap and approximate randomisation of ${byDocument ? 'documents' : 'passages'}, ${plural(rounds, 'round')} each, seed ${seed}. Neither shows how a model varies with its own seed.`}
      </p>
      {test && (
        <Panel title="F1 by relation">
          <FigureTable
            label="Classes"
            columns={['Class', 'Test pairs', ...runs.map(({ id }) => `Run ${id}`), 'Difference']}
            rows={classes}
          >
            {(row) => (
              <>
                <RowName>
                  <ClassLabel relationClass={row} />
                </RowName>
                <td>{formatCount(row.gold)}</td>
                <td>{formatScore(row.first)}</td>
                <td>{formatScore(row.second)}</td>
                <td>
                  <strong>{signed(row.first - row.second)}</strong>
                </td>
              </>
            )}
          </FigureTable>
        </Panel>
      )}
    </div>
  )
}
