import { Check, X, type LucideIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { rejection, type FactStatus, type Rejection } from '../../../shared/corpus.ts'
import type { Relation } from '../../../shared/relations.ts'
import type { FactView, Reach, Withdrawal } from '../../../shared/views/facts.ts'
import { call } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Button } from '../../widgets/index.ts'
import { CorrectDialog } from './CorrectDialog.tsx'
import { FactEvidence } from './FactEvidence.tsx'
import { FactList } from './FactList.tsx'
import { useFactQueue, type Listing } from './queue.ts'
import { rejections } from './rejections.ts'
import { useWithdraw, type Withdraw } from './Withdrawal.tsx'
import './review.css'

/** Saves a review of the selected fact. */
type Settle = (save: (factId: number) => Promise<Withdrawal>) => void

interface Action {
  /** Its command's id, after the name of the screen. */
  readonly command: string
  readonly label: string
  readonly icon?: LucideIcon
  readonly meaning?: string
  readonly run: () => void
}

/** What can be done with a fact of each status. */
function actionsFor(
  { status, inBulk, byLabels, isStated }: FactView,
  settle: Settle,
  withConfirmation: Withdraw,
  correct: () => void,
): Action[] {
  const review = (next: FactStatus, reason?: Rejection) => () =>
    settle((factId) => {
      const give = (reach?: Reach) => call('facts.judge', { factIds: [factId], status: next, reason, reach })
      return next === 'rejected' ? withConfirmation('Reject the fact', give) : give()
    })
  const remove = () =>
    settle((factId) =>
      withConfirmation('Remove the seed', (reach) => call('facts.removeSeed', { factId, reach })),
    )

  const accept = { command: 'accept', label: 'Accept', icon: Check, run: review('accepted') }
  const reopen = { command: 'reopen', label: 'Back to pending', run: review('pending') }
  const rejects = rejection.options.map((reason) => ({
    command: `reject.${reason}`,
    ...rejections[reason],
    icon: X,
    run: review('rejected', reason),
  }))
  if (byLabels) return status === 'accepted' ? rejects : [accept]
  const follow = { ...reopen, label: 'Follow the labels', meaning: 'Takes your review back' }
  if (isStated && status === 'rejected') return [follow]
  if (isStated && status === 'accepted' && !inBulk) return rejects
  return {
    pending: [accept, ...rejects, { command: 'correct', label: 'Correct…', run: correct }],
    accepted: inBulk ? [accept, ...rejects, reopen] : [...rejects, reopen],
    rejected: [accept, reopen],
    seed: [{ command: 'removeSeed', label: 'Remove seed', run: remove }],
  }[status]
}

function ActionButton({ command, label, icon, meaning, run }: Action) {
  useCommand(command, run)
  return (
    <Button
      variant={command.endsWith('.accept') ? 'primary' : 'plain'}
      icon={icon}
      command={command}
      title={meaning}
    >
      {label}
    </Button>
  )
}

interface ReviewButtonsProps {
  /** The screen whose commands they handle. */
  readonly screen: 'facts' | 'graph'
  readonly relation: Relation
  readonly fact: FactView
  readonly settle: Settle
}

export function ReviewButtons({ screen, relation, fact, settle }: ReviewButtonsProps) {
  const withConfirmation = useWithdraw()
  const [correcting, setCorrecting] = useState<number>()
  return (
    <footer className="row">
      {actionsFor(fact, settle, withConfirmation, () => setCorrecting(fact.id)).map((action) => (
        <ActionButton key={action.command} {...action} command={`${screen}.${action.command}`} />
      ))}
      {correcting === fact.id && (
        <CorrectDialog
          relation={relation}
          fact={fact}
          onSave={(names) =>
            settle((factId) =>
              withConfirmation('Correct the fact', (reach) =>
                call('facts.correct', { factId, ...names, reach }),
              ),
            )
          }
          onClose={() => setCorrecting(undefined)}
        />
      )}
    </footer>
  )
}

interface ReviewProps {
  readonly relation: Relation
  readonly listing: Omit<Listing, 'relation'>
  readonly startOn: FactView | undefined
  readonly empty: ReactNode
  readonly onFilter: (patternId: number) => void
}

/** The facts of one status, with the selected fact's evidence and the buttons that review it. */
export function Review({ relation, listing, startOn, empty, onFilter }: ReviewProps) {
  const queue = useFactQueue({ relation: relation.name, ...listing }, startOn)
  const fact = queue.selected?.fact
  if (!fact) return queue.loading ? null : empty

  return (
    <div className="review">
      <FactList relation={relation} queue={queue} ranked={listing.only === undefined} />
      <section aria-label="Selected fact">
        <FactEvidence key={fact.id} relation={relation} fact={fact} onFilter={onFilter} />
        <ReviewButtons screen="facts" relation={relation} fact={fact} settle={queue.settle} />
      </section>
    </div>
  )
}
