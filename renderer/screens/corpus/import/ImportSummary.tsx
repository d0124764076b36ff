import { Info } from 'lucide-react'
import { plural } from '../../../../shared/text.ts'
import type { ImportReport } from '../../../../shared/views/corpus.ts'
import { useApiQuery, useRelations } from '../../../api/index.ts'
import { useRunCommand } from '../../../commands/index.ts'
import { useNavigation, type Place } from '../../../navigation.tsx'
import { Button, Dialog, Notice } from '../../../widgets/index.ts'
import { useOwnTypes } from '../../entities/types/useOwnTypes.ts'
import { Counts, describeCounts } from '../Counts.tsx'
import { withoutFlags } from './flags.ts'
import { Problems } from './Problems.tsx'

function useNextStep(): { title: string; place: Place } {
  const relations = useRelations()
  const summary = useApiQuery('corpus.summary', {}).data
  if (relations?.length === 0)
    return { title: 'Define relations', place: { screen: 'corpus', tab: 'relations' } }
  if (summary?.documents === 0 && summary.facts > 0)
    return { title: 'See the facts', place: { screen: 'graph' } }
  return { title: 'Start labelling', place: { screen: 'label' } }
}

export function ImportSummary({ report, onClose }: { report: ImportReport; onClose: () => void }) {
  const { added, problems, problemCount, notes, namedRelations } = report
  const { go } = useNavigation()
  const next = useNextStep()
  const unanalysed = useApiQuery('corpus.summary', {}).data?.unanalysed ?? 0
  const run = useRunCommand()
  const hasNoTypes = useOwnTypes()?.length === 0
  const isBare = added.sentences > 0 && added.mentions === 0
  const asksForTypes = isBare && hasNoTypes && next.place.screen === 'corpus'
  const anything = describeCounts(added) !== ''
  return (
    <Dialog
      title={anything || namedRelations ? 'Imported' : 'Nothing new to import'}
      size="medium"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Done</Button>
          {isBare && <Button onClick={() => go({ screen: 'graph' })}>Find facts</Button>}
          <Button variant={asksForTypes ? 'plain' : 'primary'} autoFocus onClick={() => go(next.place)}>
            {next.title}
          </Button>
          {asksForTypes && (
            <Button
              variant="primary"
              autoFocus
              onClick={() => {
                onClose()
                run('types.add')
              }}
            >
              Name your entity types…
            </Button>
          )}
        </>
      }
    >
      {anything ? (
        <Counts stats={added} />
      ) : (
        !namedRelations && <p className="muted">The project is as it was.</p>
      )}
      {isBare && (asksForTypes || unanalysed > 0) && (
        <p className="muted">
          {asksForTypes
            ? 'In English text, Relata finds people, places, organisations, works and values by itself. For any other kind of thing, name your own types and teach them with a few sentences.'
            : 'Relata now looks for mentions in the text. You need not wait for it.'}
        </p>
      )}
      {problemCount > 0 && (
        <Problems
          title={`${plural(problemCount, 'broken record')} left out`}
          problems={problems}
          count={problemCount}
        />
      )}
      {notes.map((note) => (
        <Notice key={note} icon={Info}>
          {withoutFlags(note)}
        </Notice>
      ))}
    </Dialog>
  )
}
