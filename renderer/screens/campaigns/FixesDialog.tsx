import { plural } from '../../../shared/text.ts'
import { describeContradictions } from '../../../shared/views/campaigns.ts'
import { call } from '../../api/index.ts'
import { SpannedText } from '../../widgets/index.ts'
import { ReviewDialog } from './ReviewDialog.tsx'
import { useReview } from './useReview.ts'

/** The annotators' changes to mentions, and the pairs that they added. */
export function FixesDialog({ onClose }: { onClose: () => void }) {
  const review = useReview((offset) => call('fixes.list', { offset, limit: 1 }))
  const answer = (given: 'taken' | 'declined') => () =>
    review.answer(async ({ id, description }) => {
      await call('fixes.answer', { ids: [id], answer: given })
      return `${given === 'taken' ? 'Taken' : 'Declined'}: ${description}`
    })
  const takeAll = () =>
    review.answer(async () => {
      const { answered, open } = await call('fixes.answer', { answer: 'taken' })
      return `Took ${plural(answered, 'fix', 'fixes')}. ${open > 0 ? describeContradictions(open) : ''}`
    })
  const { item: fix } = review
  return (
    <ReviewDialog
      title="Review the annotators’ fixes"
      description="Everybody’s labels rest on the mentions, so a fix changes them only once you take it."
      ending="No fix is left to review."
      review={review}
      answers={[
        { chord: 'Shift+Enter', label: 'Take all', run: takeAll },
        { chord: 'Backspace', label: 'Decline', run: answer('declined') },
        { chord: 'Enter', label: 'Take', run: answer('taken') },
      ]}
      onClose={onClose}
    >
      {fix && (
        <>
          <p className="review-sentence">
            <SpannedText text={fix.text} first={[fix.first]} second={fix.second && [fix.second]} />
          </p>
          <p>
            <span className="muted">{fix.annotators.join(', ')}: </span>
            <strong>{fix.description}</strong>
          </p>
        </>
      )}
    </ReviewDialog>
  )
}
