import { Redo2, Undo2 } from 'lucide-react'
import type { Subject } from '../../shared/views/project.ts'
import { call, useApiQuery } from '../api/index.ts'
import { holdKeysUntil, useCommands } from '../commands/index.ts'
import { useNavigation, type Place } from '../navigation.tsx'
import { useSentenceSession, useSession } from '../screens/labelling/SessionProvider.tsx'
import { IconButton, useToasts } from '../widgets/index.ts'

/** Where a change can be seen, or nothing if that is already on screen. */
function getPlace(subject: Subject, { screen }: Place): Place | undefined {
  switch (subject.kind) {
    case 'pair':
      // The document view labels pairs too, and shows them.
      return screen === 'label' || screen === 'corpus' ? undefined : { screen: 'label' }
    case 'fact':
      return screen === 'graph'
        ? undefined
        : { screen: 'facts', relation: subject.relation, factId: subject.factId }
    case 'rule':
      return { screen: 'patterns', relation: subject.relation }
    case 'path':
      return screen === 'patterns' ? undefined : { screen: 'patterns', tab: 'paths' }
    case 'sentence':
      return { screen: 'label', queue: { kind: 'entities' } }
    case 'types':
      return screen === 'label' ? undefined : { screen: 'corpus', tab: 'types' }
    case 'schema':
      return { screen: 'corpus', tab: 'relations' }
    case 'import':
    case 'removal':
    case 'corpus':
      // A merged share shows in the agreement.
      return ['label', 'corpus', 'scores', 'terms'].includes(screen) ? undefined : { screen: 'corpus' }
  }
}

export function History() {
  const { place, go } = useNavigation()
  const toasts = useToasts()
  const session = useSession()
  const sentences = useSentenceSession()
  const state = useApiQuery('history.state', {}).data

  // Queued with the labelling keys. Otherwise an undo could overtake the label that it is meant to undo.
  const travel = (way: 'undo' | 'redo') =>
    session.interject(async () => {
      const entry = await call(`history.${way}`, {}).catch((error: unknown) => {
        toasts.error(error)
        throw error
      })
      toasts.show(entry ? `${way === 'undo' ? 'Undone' : 'Redone'}: ${entry.title}` : `Nothing to ${way}.`)
      const destination = entry && getPlace(entry.subject, place)
      if (entry?.subject.kind === 'sentence') await sentences.visit(entry.subject.sentenceId)
      if (destination) go(destination)
      return entry?.subject.kind === 'pair' ? entry.subject.pairId : undefined
    })

  /** In the Entities queue, the edits that are not yet saved are undone first. */
  function undo() {
    const { queue, pair } = session.state()
    if (place.screen !== 'label' || queue.kind !== 'entities' || pair) return void travel('undo')
    holdKeysUntil(sentences.undoEdit().then((isUndone) => isUndone || travel('undo').then(() => true)))
  }

  useCommands({ 'history.undo': undo, 'history.redo': () => void travel('redo') })
  return (
    <>
      <IconButton
        icon={Undo2}
        command="history.undo"
        label={`Undo ${state?.undo?.title ?? ''}`.trim()}
        disabled={!state?.undo}
      />
      <IconButton
        icon={Redo2}
        command="history.redo"
        label={`Redo ${state?.redo?.title ?? ''}`.trim()}
        disabled={!state?.redo}
      />
    </>
  )
}
