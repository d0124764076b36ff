import { CircleAlert } from 'lucide-react'
import { useEffect, useEffectEvent, useState, type KeyboardEvent, type ReactNode } from 'react'
import { plural } from '../../../../shared/text.ts'
import type { ProposedTerm } from '../../../../shared/views/teaching.ts'
import { call } from '../../../api/index.ts'
import { isRepeatedClick } from '../../../commands/focus.ts'
import { toChord } from '../../../commands/keys.ts'
import { toMessage } from '../../../toMessage.ts'
import { Button, Dialog, Kbd, Notice, SpannedText, useToasts } from '../../../widgets/index.ts'
import { TypeName } from '../../entities/types/TypeName.tsx'
import { useOwnTypes } from '../../entities/types/useOwnTypes.ts'
import { createTurns } from '../turns.ts'

interface Review {
  readonly type: string
  /** The terms that are still to be answered. Undefined while they are being looked for. */
  readonly terms: readonly ProposedTerm[] | undefined
  readonly accepted: number
  readonly failure: string | null
}

/** After this many answers the terms are proposed anew, from all that has been accepted and rejected. */
const answersPerRound = 12

/** Answers proposals one at a time and in the order of the keys, each after the one before it is on disk. */
function createReviewer(first: Review, onChange: (review: Review) => void) {
  let review = first
  const passed = new Set<string>()
  const answers: { type: string; term: ProposedTerm; as: string | null | undefined }[] = []
  const update = (change: Partial<Review>) => onChange((review = { ...review, ...change }))
  const inTurn = createTurns((error) => update({ failure: toMessage(error) }))

  async function propose(type: string) {
    update({ type, terms: undefined, failure: null })
    const terms = await call('proposals.list', { type })
    update({ terms: terms.filter(({ term }) => !passed.has(term)).slice(0, answersPerRound) })
  }

  return {
    turnTo: (type: string) => void inTurn(() => propose(type)),
    /** `as` is a type to accept the term as, null to reject it, or undefined to pass it over. */
    answer(as: string | null | undefined) {
      // A key that is pressed while no term shows is meant for none.
      if (!review.terms) return
      void inTurn(async () => {
        const [first, ...rest] = review.terms ?? []
        if (!first) return
        if (as !== undefined) await call('proposals.answer', { type: review.type, term: first.term, as })
        passed.add(first.term)
        answers.push({ type: review.type, term: first, as })
        update({ terms: rest, accepted: review.accepted + Number(typeof as === 'string'), failure: null })
        if (rest.length === 0) await propose(review.type)
      })
    },
    /** Takes the last answer of this dialog back, and shows its term again. */
    undo: () =>
      void inTurn(async () => {
        const last = answers.pop()
        if (!last) return
        const { type, term, as } = last
        if (as !== undefined) await call('history.undo', {})
        passed.delete(term.term)
        const terms = [term, ...(type === review.type ? (review.terms ?? []) : [])]
        update({ type, terms, accepted: review.accepted - Number(typeof as === 'string'), failure: null })
      }),
    finish: () => inTurn(() => call('teaching.apply', {})),
  }
}

/** Proposes terms like a type's examples. The accepted ones become that type's term list. */
export function ProposalsDialog({ offered, onClose }: { offered: readonly string[]; onClose: () => void }) {
  const types = useOwnTypes() ?? []
  const toasts = useToasts()
  const [review, setReview] = useState<Review>({
    type: offered[0] ?? '',
    terms: undefined,
    accepted: 0,
    failure: null,
  })
  const [reviewer] = useState(() => createReviewer(review, setReview))
  const start = useEffectEvent(() => reviewer.turnTo(review.type))
  useEffect(() => start(), [])

  const { type, terms, accepted, failure } = review
  const term = terms?.[0]
  const nextType = offered[(offered.indexOf(type) + 1) % offered.length] ?? type

  function close() {
    void reviewer.finish()
    if (accepted > 0) toasts.show(`Added ${plural(accepted, 'term')}. Their mentions are being marked.`)
    onClose()
  }

  function press(event: KeyboardEvent) {
    const chord = toChord(event)
    const other = types.find(({ key }) => key !== null && chord === `Digit${key}`)
    const act = other
      ? () => reviewer.answer(other.name)
      : {
          Enter: () => reviewer.answer(type),
          Digit0: () => reviewer.answer(null),
          Backspace: () => reviewer.answer(null),
          Space: () => reviewer.answer(undefined),
          ArrowRight: () => reviewer.turnTo(nextType),
          'Mod+KeyZ': reviewer.undo,
        }[chord]
    if (!act) return
    event.preventDefault()
    if (!event.repeat) act()
  }

  const choice = (chord: string, as: string | null | undefined, label: ReactNode) => (
    <button
      key={chord}
      type="button"
      className="choice"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={(event) => isRepeatedClick(event) || reviewer.answer(as)}
    >
      <Kbd chord={chord} />
      {label}
    </button>
  )

  return (
    <Dialog
      title={`More terms for ${type}`}
      description="An accepted term joins its type’s list, and is marked wherever it stands."
      size="medium"
      onClose={close}
      footer={
        <>
          <span className="grow small muted numeric">{plural(accepted, 'term')} accepted</span>
          {nextType !== type && (
            <Button onMouseDown={(event) => event.preventDefault()} onClick={() => reviewer.turnTo(nextType)}>
              Terms for {nextType} <Kbd chord="ArrowRight" />
            </Button>
          )}
          <Button variant="primary" onClick={close}>
            Done <Kbd chord="Escape" />
          </Button>
        </>
      }
    >
      <div className="proposal" role="group" aria-label="Proposed term" tabIndex={0} onKeyDown={press}>
        {failure ? (
          <Notice tone="bad" icon={CircleAlert}>
            {failure}
          </Notice>
        ) : term ? (
          <>
            <p className="row">
              <strong dir="auto" data-term={term.term}>
                {term.term}
              </strong>
              <span className="small muted">{plural(term.count, 'time')}</span>
            </p>
            <p className="muted">
              <SpannedText text={term.text} highlights={[term.span]} />
            </p>
          </>
        ) : (
          <p className="muted">
            {terms ? 'There are no more terms to propose for now.' : 'Looking for terms…'}
          </p>
        )}
      </div>
      <div className="type-choices">
        {types
          .filter(({ name, key }) => name === type || key !== null)
          .map((own) =>
            choice(
              own.name === type ? 'Enter' : `Digit${String(own.key)}`,
              own.name,
              <TypeName type={own} />,
            ),
          )}
        {choice('Digit0', null, 'Reject')}
        {choice('Space', undefined, 'Skip')}
      </div>
    </Dialog>
  )
}
