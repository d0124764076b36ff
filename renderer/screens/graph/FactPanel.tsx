import { X } from 'lucide-react'
import { useApiQuery, useRelations } from '../../api/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { IconButton, useToasts } from '../../widgets/index.ts'
import { FactEvidence } from '../facts/FactEvidence.tsx'
import { ReviewButtons } from '../facts/Review.tsx'
import { WithdrawProvider } from '../facts/Withdrawal.tsx'

/** A fact's sentences, and the buttons that review it. */
export function FactPanel({ factId, onReview }: { factId: number; onReview?: () => void }) {
  const { go } = useNavigation()
  const toasts = useToasts()
  // The last fact stays until this one has come, so that a question about its review is not taken away.
  const { data: fact, isPlaceholderData } = useApiQuery('facts.detail', { factId }, { keepPrevious: true })
  const relation = useRelations()?.find(({ name }) => name === fact?.relation)

  function settle(save: (factId: number) => Promise<{ done: boolean }>) {
    if (fact && !isPlaceholderData) save(fact.id).then(({ done }) => done && onReview?.(), toasts.error)
  }

  return (
    <section className="graph-panel" aria-label="Selected fact">
      <IconButton icon={X} label="Close" command="graph.back" />
      {fact && relation && (
        <WithdrawProvider relation={relation}>
          <FactEvidence
            key={fact.id}
            relation={relation}
            fact={fact}
            withStatus
            onFilter={() => go({ screen: 'facts', relation: relation.name, factId: fact.id })}
          />
          <ReviewButtons screen="graph" relation={relation} fact={fact} settle={settle} />
        </WithdrawProvider>
      )}
    </section>
  )
}
