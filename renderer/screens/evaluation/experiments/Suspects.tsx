import { CircleCheck, SearchCheck } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../../shared/text.ts'
import { useApiAction, useApiQuery } from '../../../api/index.ts'
import { formatCount, useClassNamer } from '../../../charts/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Button, EmptyState, useToasts } from '../../../widgets/index.ts'
import { useJob } from '../../corpus/jobs.tsx'
import { LearnerDialog } from './LearnerDialog.tsx'
import { ListRow } from './ListRow.tsx'
import { Running } from './Running.tsx'
import { Suspect } from './Suspect.tsx'
import './experiments.css'

const pageSize = 50
const method =
  'Each training label is put to a model that never saw its passage. Those that it contradicts are queued, the surest first.'

/** The queue of likely wrong labels. Keeping or changing a label removes its pair, and the next one takes its place. */
export function Suspects({ runId }: { readonly runId?: number }) {
  const nameClass = useClassNamer()
  const [place, setPlace] = useState(0)
  const offset = place - (place % pageSize)
  const queue = useApiQuery('suspects.list', { offset, limit: pageSize }, { keepPrevious: true })
  const find = useApiAction('suspects.find')
  const { job } = useJob('train')
  const toasts = useToasts()
  const [asking, setAsking] = useState(false)

  const { left = 0, reviewed = 0, suspects = [] } = queue.data ?? {}
  if (queue.data && place > 0 && place >= left) setPlace(Math.max(0, left - 1))
  const current = queue.isPlaceholderData ? undefined : suspects[place - offset]
  useCommand('scores.up', () => setPlace(place - 1), place > 0)
  useCommand('scores.down', () => setPlace(place + 1), place < left - 1)
  useCommand('suspects.find', () => setAsking(true), !job)
  if (!queue.data) return null

  const findButton = (label: string, variant?: 'primary') => (
    <Button variant={variant} command="suspects.find" disabled={job !== undefined}>
      {label}
    </Button>
  )
  return (
    <>
      {left === 0 ? (
        <EmptyState
          icon={reviewed > 0 ? CircleCheck : SearchCheck}
          title={
            reviewed > 0
              ? `${plural(reviewed, 'label')} reviewed, and none waiting`
              : 'Find labels that may be wrong'
          }
          actions={job ? <Running /> : findButton('Look for wrong labels…', 'primary')}
        >
          {method} A label that you have reviewed never comes back.
        </EmptyState>
      ) : (
        <div className="bench panes">
          <aside>
            <header className="row">
              <p className="grow truncate small muted numeric" role="status">
                {formatCount(left)} left · {formatCount(reviewed)} reviewed
              </p>
              {findButton('Look again…')}
            </header>
            <ul className="scroll" aria-label="Suspects" tabIndex={0}>
              {suspects.map(({ pairId, first, second, labelled, proposed, confidence }, index) => (
                <ListRow
                  key={pairId}
                  isChosen={pairId === current?.pairId}
                  detail={`${labelled.map(nameClass).join(' and ')} → ${nameClass(proposed)}`}
                  figure={confidence.toFixed(2)}
                  onChoose={() => setPlace(offset + index)}
                >
                  <bdi>{first.text}</bdi> · <bdi>{second.text}</bdi>
                </ListRow>
              ))}
            </ul>
            <Running />
          </aside>
          {current && <Suspect key={`${current.pairId} ${queue.dataUpdatedAt}`} suspect={current} />}
        </div>
      )}
      {asking && (
        <LearnerDialog
          title="Look for wrong labels"
          description={method}
          kind="folds"
          runId={runId}
          onStart={(request) =>
            find.mutate(request, {
              onSuccess({ found }) {
                setPlace(0)
                toasts.show(`Found ${plural(found, 'suspect label')}`)
              },
            })
          }
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}
