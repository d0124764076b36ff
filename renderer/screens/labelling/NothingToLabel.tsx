import { CircleCheck, Hourglass, Library, ScanText, Tags } from 'lucide-react'
import { isEnglish } from '../../../shared/languages.ts'
import type { Queue } from '../../../shared/views/labelling.ts'
import { useApiQuery, useJobs } from '../../api/index.ts'
import { Button, EmptyState } from '../../widgets/index.ts'
import { NoTypes } from '../entities/types/NoTypes.tsx'
import { useOwnTypes } from '../entities/types/useOwnTypes.ts'
import { checksBeforePairs } from './entities/TeachingSidebar.tsx'
import { EndOfShare } from './SharePanel.tsx'

const endings: Record<Queue['kind'], string> = {
  smart: 'Every pair is labelled, skipped or handed out.',
  entities: 'Every pair of the test sentence is labelled.',
  search: 'No unlabelled pair is in a sentence with these words.',
  sample: 'The sample is finished.',
  revisit: 'There are no more pairs to revisit for this relation.',
  disagreements: 'There are no more disagreements to settle.',
  overlap: 'No more pairs of a share’s overlap need your label.',
  skipped: 'There are no more skipped pairs.',
  unsure: 'There are no more pairs flagged as unsure.',
}

export function NoText() {
  return (
    <EmptyState
      icon={Library}
      title="There is no text yet"
      actions={
        <Button variant="primary" command="corpus.import">
          Import files…
        </Button>
      }
    >
      Import plain text or an annotated corpus, or drop files on this window.
    </EmptyState>
  )
}

/** Leads from bare text to the first relation: name the types, teach them, and then relate them. */
function NoRelations() {
  const types = useOwnTypes()
  const counts = useApiQuery('checks.counts', {}).data
  const language = useApiQuery('project.current', {}).data?.settings.language
  if (!types || !counts || !language) return null
  if (types.length === 0 && !isEnglish(language)) return <NoTypes />
  if (types.length === 0)
    return (
      <EmptyState
        icon={Tags}
        title="Say what to look for"
        actions={
          <>
            <Button variant="primary" command="types.add">
              Name your entity types…
            </Button>
            <Button command="corpus.relations">Define relations</Button>
          </>
        }
      >
        First name the kinds of thing that your text is about, and teach them. For people, places,
        organisations and works in English, go straight to the relations between them, such as “born in”.
      </EmptyState>
    )
  const needsTeaching = types.some(({ mentions }) => mentions === 0) && counts.training < checksBeforePairs
  return (
    <EmptyState
      icon={Tags}
      title={needsTeaching ? 'Teach your types first' : 'Say how your entities are related'}
      actions={
        <>
          <Button variant={needsTeaching ? 'plain' : 'primary'} command="relations.add">
            Add a relation…
          </Button>
          <Button variant={needsTeaching ? 'primary' : 'plain'} command="label.entities">
            Teach entities
          </Button>
        </>
      }
    >
      {needsTeaching &&
        'Pairs are made of mentions, which Relata learns to find from the sentences that you check. '}
      A relation, such as “is made of”, is what you label a pair of mentions with.
    </EmptyState>
  )
}

/** Says why there is no pair, and offers the step that would bring one. */
export function NothingToLabel({ queue, hasRelations }: { queue: Queue; hasRelations: boolean }) {
  const corpus = useApiQuery('corpus.summary', {}).data
  const working = useJobs().some(({ kind }) => ['import', 'analyse', 'mentions', 'remark'].includes(kind))
  const share = useApiQuery('shares.own', {}).data
  if (!corpus) return null

  if (corpus.sentences === 0 && !working) return <NoText />
  if (!hasRelations) return <NoRelations />
  if (corpus.pairs === 0 && working)
    return (
      <EmptyState icon={Hourglass} title="Reading the corpus">
        Pairs appear here as soon as their entities are found.
      </EmptyState>
    )
  if (corpus.pairs === 0)
    return (
      <EmptyState
        icon={ScanText}
        title="No sentence has a pair of entities"
        actions={
          <>
            <Button variant="primary" command="label.entities">
              Teach entities
            </Button>
            <Button command="mentions.find">Find mentions…</Button>
            <Button command="corpus.relations">Check the relations’ types</Button>
          </>
        }
      >
        A pair is two entities in one sentence whose types a relation allows.
      </EmptyState>
    )
  if (share && queue.kind === 'smart')
    return (
      <EndOfShare share={share}>
        <Button command="label.queue">Choose another queue</Button>
      </EndOfShare>
    )
  return (
    <EmptyState
      icon={CircleCheck}
      title="This queue is empty"
      actions={
        <>
          {queue.kind === 'smart' ? (
            <Button variant="primary" command="go.scores" keyless>
              See the scores
            </Button>
          ) : (
            <Button variant="primary" command="label.smart">
              Go on in smart order
            </Button>
          )}
          <Button command="label.queue">Choose another queue</Button>
        </>
      }
    >
      {endings[queue.kind]}
    </EmptyState>
  )
}
