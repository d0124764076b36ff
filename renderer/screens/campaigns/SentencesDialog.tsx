import { Check } from 'lucide-react'
import { listCandidates, mentionKey, voteOnMentions } from '../../../shared/markings.ts'
import { overlaps, plural, slice } from '../../../shared/text.ts'
import { describeSettlement, type SentenceDisagreement } from '../../../shared/views/campaigns.ts'
import type { MarkedSpan } from '../../../shared/views/teaching.ts'
import { call } from '../../api/index.ts'
import { Kbd, SpannedText } from '../../widgets/index.ts'
import { ReviewDialog } from './ReviewDialog.tsx'
import { useReview } from './useReview.ts'

/** A disputed sentence, with the mentions that accepting it would save. */
interface Draft extends SentenceDisagreement {
  readonly chosen: readonly MarkedSpan[]
}

const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]

async function fetchDraft(offset: number) {
  const { count, items } = await call('team.sentences', { offset, limit: 1 })
  return {
    count,
    items: items.map((item): Draft => ({ ...item, chosen: voteOnMentions(item.markings).mentions })),
  }
}

const listDisputed = ({ markings }: Draft) =>
  listCandidates(markings).filter(({ annotators }) => annotators.length < markings.length)

const isChosen = ({ chosen }: Draft, mention: MarkedSpan) =>
  chosen.some((other) => mentionKey(other) === mentionKey(mention))

/** Takes a disputed mention in place of those that it overlaps, or drops it. */
function toggle(draft: Draft, position: number): Draft {
  const mention = listDisputed(draft)[position]
  if (!mention) return draft
  const others = draft.chosen.filter((other) => !overlaps(other, mention))
  return { ...draft, chosen: isChosen(draft, mention) ? others : [...others, mention] }
}

/** The sentences in which annotators marked different mentions. */
export function SentencesDialog({ onClose }: { onClose: () => void }) {
  const review = useReview(fetchDraft)
  const accept = () =>
    review.answer(async ({ sentenceId, chosen }) => {
      await call('team.settleSentence', { sentenceId, mentions: [...chosen] })
      return `Settled a sentence with ${plural(chosen.length, 'mention')}.`
    })
  const settleAll = () =>
    review.answer(async () => describeSettlement(await call('team.majority', { items: 'sentences' })))
  const choose = (position: number) => () => review.edit((draft) => toggle(draft, position))
  const side = (position: number) => () =>
    review.edit((draft) => ({ ...draft, chosen: draft.markings[position]?.mentions ?? draft.chosen }))
  const keys = Object.fromEntries(
    digits.flatMap((digit) => [
      [`Digit${digit}`, choose(digit - 1)] as const,
      [`Alt+Digit${digit}`, side(digit - 1)] as const,
    ]),
  )
  const { item: draft } = review
  return (
    <ReviewDialog
      title="Settle the sentences"
      description="What most annotators marked is chosen. A digit takes or drops a mention, and accepting makes it a checked sentence."
      ending="No sentence is left to settle."
      review={review}
      answers={[
        { chord: 'Shift+Enter', label: 'All by majority', run: settleAll },
        { chord: 'Enter', label: 'Accept', run: accept },
      ]}
      keys={keys}
      onClose={onClose}
    >
      {draft && (
        <>
          <p className="review-sentence">
            <SpannedText text={draft.text} highlights={draft.chosen} room={Infinity} />
          </p>
          <div className="review-choices" onMouseDown={(event) => event.preventDefault()}>
            {listDisputed(draft).map((mention, position) => (
              <button
                key={mentionKey(mention)}
                type="button"
                className="choice"
                tabIndex={-1}
                aria-pressed={isChosen(draft, mention)}
                onClick={choose(position)}
              >
                {position < digits.length && <Kbd chord={`Digit${position + 1}`} />}
                <bdi className="truncate">{slice(draft.text, mention)}</bdi>
                <span className="muted">{mention.type}</span>
                {isChosen(draft, mention) && <Check aria-label="Chosen" />}
                <span className="review-voters small muted">{mention.annotators.join(', ')}</span>
              </button>
            ))}
            <div className="row small">
              <span className="muted">Choose all as</span>
              {draft.markings.map(({ annotator }, position) => (
                <button
                  key={annotator}
                  type="button"
                  className="choice"
                  tabIndex={-1}
                  onClick={side(position)}
                >
                  {position < digits.length && <Kbd chord={`Alt+Digit${position + 1}`} />}
                  {annotator}
                </button>
              ))}
            </div>
          </div>
        </>
      )}
    </ReviewDialog>
  )
}
