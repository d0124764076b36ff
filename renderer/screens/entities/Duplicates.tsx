import { CheckCheck } from 'lucide-react'
import { useRef, useState } from 'react'
import { plural } from '../../../shared/text.ts'
import {
  duplicateReasonNames,
  type DuplicateEntity,
  type DuplicateView,
  type FoundDuplicates,
} from '../../../shared/views/duplicates.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { Badge, Button, EmptyState } from '../../widgets/index.ts'
import './duplicates.css'

const upcomingShown = 8

const toOffer = ({ entity, into }: DuplicateView) => ({ entityId: entity.id, intoId: into.id })

function EntityCard({ entity: { name, type, mentions, example } }: { entity: DuplicateEntity }) {
  return (
    <div className="duplicate-card stack">
      <div className="row">
        <h3 className="grow truncate">
          <bdi>{name}</bdi>
        </h3>
        {type && <Badge>{type}</Badge>}
        <span className="muted small">{plural(mentions, 'mention')}</span>
      </div>
      {example ? (
        <>
          <p dir="auto">
            {example.text.slice(0, example.span.start).replace(/^.+(?=.{140}$)/su, '…')}
            <strong>{example.text.slice(example.span.start, example.span.end)}</strong>
            {example.text.slice(example.span.end).replace(/(?<=^.{140}).+/su, '…')}
          </p>
          <p className="muted small truncate">{example.documentName}</p>
        </>
      ) : (
        <p className="muted small">It is named only in test text, which is not quoted here.</p>
      )}
    </div>
  )
}

/** Offers likely duplicates one at a time. Which are undecided is read from the project, so undo brings one back. */
export function Duplicates({ found, onClose }: { found: FoundDuplicates; onClose: () => void }) {
  const offers = found.duplicates.map(toOffer)
  const undecided = useApiQuery('duplicates.undecided', { offers }).data
  const [skipped, setSkipped] = useState<ReadonlySet<DuplicateView>>(new Set())
  const merge = useApiAction('entities.merge')
  const dismiss = useApiAction('duplicates.dismiss')
  const left = found.duplicates.filter((duplicate, at) => undecided?.[at] && !skipped.has(duplicate))
  const [current, ...upcoming] = left

  // A second key must not decide the same offer again while the first is being saved.
  const decidedIn = useRef<typeof undecided>(undefined)
  function decide(action: typeof merge, isReversed = false) {
    if (!current || decidedIn.current === undecided) return
    decidedIn.current = undecided
    const offer = toOffer(isReversed ? { ...current, entity: current.into, into: current.entity } : current)
    action.mutate(offer, { onError: () => (decidedIn.current = undefined) })
  }
  useCommands(
    {
      'duplicates.merge': () => decide(merge),
      'duplicates.mergeBack': () => decide(merge, true),
      'duplicates.dismiss': () => decide(dismiss),
      'duplicates.skip': () => current && setSkipped(new Set([...skipped, current])),
    },
    current !== undefined,
  )

  if (!undecided) return null
  const unlisted = found.total - found.duplicates.length
  if (!current)
    return (
      <EmptyState
        icon={CheckCheck}
        title={found.total === 0 ? 'No likely duplicates' : 'You have been through these'}
        actions={
          <>
            <Button command="duplicates.find">Look again</Button>
            <Button variant="primary" onClick={onClose}>
              Back to the entities
            </Button>
          </>
        }
      >
        {unlisted > 0
          ? `Look again for ${plural(unlisted, 'more pair')}.`
          : 'Relata compares spellings, short forms and the names that one document uses for the same thing.'}
      </EmptyState>
    )
  return (
    <section className="duplicates stack scroll" aria-label="Likely duplicates">
      <div className="row">
        <h2>Are these the same?</h2>
        <Badge>{duplicateReasonNames[current.reason]}</Badge>
        <p className="grow muted small" role="status">
          {plural(left.length + unlisted, 'pair')} left
        </p>
        <Button variant="ghost" onClick={onClose}>
          Back to the entities
        </Button>
      </div>
      <div className="duplicate-cards">
        <EntityCard entity={current.entity} />
        <EntityCard entity={current.into} />
      </div>
      <div className="duplicate-actions row">
        <Button variant="primary" command="duplicates.merge">
          <span className="truncate">Merge as “{current.into.name}”</span>
        </Button>
        <Button command="duplicates.mergeBack">
          <span className="truncate">Merge as “{current.entity.name}”</span>
        </Button>
        <Button command="duplicates.dismiss">Not the same</Button>
        <Button variant="ghost" command="duplicates.skip">
          Skip
        </Button>
      </div>
      {upcoming.length > 0 && (
        <ul className="duplicates-upcoming muted" aria-label="Next">
          {upcoming.slice(0, upcomingShown).map(({ entity, into }) => (
            <li key={`${entity.id} ${into.id}`} className="truncate">
              <bdi>{entity.name}</bdi> → <bdi>{into.name}</bdi>
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}
