import { Check, CircleAlert, EyeOff, Layers, Scale, Sparkles } from 'lucide-react'
import { findMajority } from '../../../shared/majority.ts'
import type { Relation } from '../../../shared/relations.ts'
import { slice } from '../../../shared/text.ts'
import type { PairView } from '../../../shared/views/labelling.ts'
import { Button, CommandKey, Notice } from '../../widgets/index.ts'
import { isAdjudicating, listOtherAnnotations } from './choices.ts'
import { sideCommands } from './commands.ts'
import type { SessionState } from './session.ts'
import { RelationClasses } from './RelationClasses.tsx'

interface AdviceProps {
  readonly state: SessionState
  readonly pair: PairView
  readonly relations: readonly Relation[]
}

/** Annotators that are nobody's name. */
const sources = new Map([
  ['model', 'Model-labelled'],
  ['imported', 'Imported label'],
])

function Majority({ pair, relations }: Omit<AdviceProps, 'state'>) {
  const annotations = listOtherAnnotations(pair)
  const majority = findMajority(annotations)
  if (!majority)
    return (
      <Notice icon={Scale}>
        <strong>A tie.</strong> <span className="muted">Side with an annotator, or choose a relation.</span>
      </Notice>
    )
  return (
    <Notice tone="accent" icon={Scale} actions={<Button command="label.accept">Accept</Button>}>
      <span className="muted">
        {annotations.length > 1 ? `${majority.votes} of ${annotations.length} say: ` : 'Their label: '}
      </span>
      <RelationClasses relationClasses={majority.verdicts} pair={pair} relations={relations} />
    </Notice>
  )
}

/** One line on where the pair stands, and on what Enter would do. */
function Standing({ state: { failure, several, suggestion, queue }, pair, relations }: AdviceProps) {
  const mine = <RelationClasses relationClasses={pair.mine} pair={pair} relations={relations} />
  if (failure)
    return (
      <Notice tone="bad" icon={CircleAlert}>
        {failure}
      </Notice>
    )
  if (several)
    return (
      <Notice
        tone="accent"
        icon={Layers}
        actions={pair.mine.length > 0 && <Button command="label.accept">Done</Button>}
      >
        {pair.mine.length > 0 ? mine : 'Choose every relation that holds.'}
      </Notice>
    )
  if (pair.mine.length > 0)
    return (
      <Notice
        tone="good"
        icon={Check}
        actions={
          <>
            <Button variant="ghost" command="label.clear">
              Clear
            </Button>
            <Button command="label.accept">Keep</Button>
          </>
        }
      >
        <span className="muted">Your label: </span>
        {mine}
      </Notice>
    )
  if (isAdjudicating(pair, queue)) return <Majority pair={pair} relations={relations} />
  if (pair.independent)
    return (
      <Notice icon={EyeOff}>
        <strong>Your own judgement.</strong>{' '}
        <span className="muted">
          No suggestion or other label is shown, so that agreement can be measured.
        </span>
      </Notice>
    )
  if (pair.blind)
    return (
      <Notice icon={EyeOff}>
        <strong>Test pair.</strong>{' '}
        <span className="muted">
          {queue.kind === 'entities'
            ? 'Label each pair of the test sentence, for the F1 from text. The next sentence follows.'
            : 'It has no suggestion and is never trained on, so that the score is honest.'}
        </span>
      </Notice>
    )
  if (!suggestion)
    return (
      <Notice icon={Sparkles}>
        {suggestion === null ? (
          <span className="muted">No suggestion yet: the model learns from each label.</span>
        ) : (
          <span key={pair.pairId} className="advice-waiting muted">
            The model is still learning. You need not wait for it.
          </span>
        )}
      </Notice>
    )
  const words = suggestion.because
    .map((span) => `“${slice(pair.text, span)}”`)
    .filter((quoted) => /[\p{L}\p{N}]/u.test(quoted))
    .join(', ')
  const sureness = suggestion.confidence !== null && `${Math.round(100 * suggestion.confidence)}% sure`
  return (
    <Notice tone="accent" icon={Sparkles} actions={<Button command="label.accept">Accept</Button>}>
      <span className="muted">Suggestion: </span>
      <RelationClasses relationClasses={[suggestion.relationClass]} pair={pair} relations={relations} />
      <span className="advice-why muted small numeric">
        {[sureness, words && `from ${words}`].filter(Boolean).join(', ')}
      </span>
    </Notice>
  )
}

export function Advice(props: AdviceProps) {
  const { state, pair, relations } = props
  const isSettling = isAdjudicating(pair, state.queue)
  return (
    <section className="advice" aria-label="Advice">
      {!isSettling && <Standing {...props} />}
      {listOtherAnnotations(pair).map(({ annotator, verdicts: relationClasses }, index) => (
        <p key={annotator} className={isSettling ? 'row' : 'small muted'}>
          {isSettling && <CommandKey command={sideCommands[index] ?? ''} />}
          <span>
            <span className="muted">{sources.get(annotator) ?? `Labelled by ${annotator}`}: </span>
            <RelationClasses relationClasses={relationClasses} pair={pair} relations={relations} />
          </span>
        </p>
      ))}
      {pair.doubts?.map(({ annotator, note }) => (
        <p key={annotator} className={isSettling ? 'muted' : 'small muted'}>
          Flagged by {annotator}
          {note && `: “${note}”`}
        </p>
      ))}
      {isSettling && <Standing {...props} />}
    </section>
  )
}
