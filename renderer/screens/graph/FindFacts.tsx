/** The way from bare text to a first graph: a round of bootstrapping for each relation in turn. */
import { useMutation, useMutationState } from '@tanstack/react-query'
import { Download, FolderOpen, Network, Plus, Sparkles } from 'lucide-react'
import { describeEntailment, noEntailment, smallEntailment } from '../../../shared/entailment.ts'
import { isCancellation } from '../../../shared/errors.ts'
import { isEnglish } from '../../../shared/languages.ts'
import { getTitle } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import { call, useApiQuery, useRelations } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { toMessage } from '../../toMessage.ts'
import { Button, EmptyState, Panel, useToasts } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { StarterList } from '../corpus/relations/StarterList.tsx'
import { startersFor } from '../corpus/relations/starters.ts'

const mutationKey = ['graph.findFacts']

const pollMilliseconds = 500

/** A round finds facts only in sentences that have been analysed. Says whether all are, or the user has paused that. */
async function finishAnalysis(): Promise<boolean> {
  await call('corpus.analyse', {})
  while ((await call('jobs.list', {})).some(({ kind }) => kind === 'analyse'))
    await new Promise((resolve) => setTimeout(resolve, pollMilliseconds))
  return (await call('corpus.summary', {})).unanalysed === 0
}

const fetchProjectPath = async () => (await call('project.current', {}))?.path

export function useFactFinder() {
  const toasts = useToasts()
  const corpus = useApiQuery('corpus.summary', {}).data
  const relations = useRelations() ?? []
  const { mutate } = useMutation({
    mutationKey,
    async mutationFn(entailment?: string) {
      const path = await fetchProjectPath()
      if (entailment !== undefined) await call('entailment.use', { name: entailment })
      // The wait also ends when the user opens another project.
      if (!(await finishAnalysis()) || (await fetchProjectPath()) !== path) return
      let found = 0
      for (const relation of relations) {
        try {
          found += (await call('facts.round', { relation: relation.name })).newFacts
        } catch (error) {
          if (isCancellation(error) || (await fetchProjectPath()) !== path) return
          toasts.error(new Error(`“${getTitle(relation)}” was passed over. ${toMessage(error)}`))
        }
      }
      toasts.show(
        found > 0
          ? `Found ${plural(found, 'new fact')}, pending until you review them.`
          : 'Found no new fact. Seeds, labels or another reading of a relation may find some.',
      )
    },
  })
  // The rounds go on while the user is on another screen.
  const isRunning = useMutationState({ filters: { mutationKey, status: 'pending' } }).length > 0
  const canRun = !isRunning && relations.length > 0 && Boolean(corpus?.sentences)
  useCommand('graph.findFacts', () => mutate(undefined), canRun)
  return { corpus, relations, isRunning, canRun, findWith: mutate }
}

type Finder = ReturnType<typeof useFactFinder>

export function FindingProgress({ finder }: { finder: Finder }) {
  const [round, download] = [useJob('bootstrap'), useJob('download')]
  const { job, cancel } = round.job ? round : download
  return (
    finder.isRunning && (
      <div className="corpus-toolbar row small" role="group" aria-label="Finding facts">
        <p>{job?.title ?? 'Finding facts'}</p>
        <JobProgress job={job} />
        {job && <Button onClick={cancel}>Stop</Button>}
      </div>
    )
  )
}

/** With nothing to learn from, the readings' words alone find mostly false facts, so an entailment model is offered first. */
function FirstSearch({ finder: { relations, canRun, findWith } }: { finder: Finder }) {
  const settings = useApiQuery('project.current', {}).data?.settings
  const { name, title, megabytes } = smallEntailment
  const isDownloaded = useApiQuery('encoders.describe', { name }).data?.state === 'ready'
  const isOffered = settings?.entailment === noEntailment && isEnglish(settings.language)
  return (
    <EmptyState
      icon={Network}
      title="No facts yet"
      actions={
        <>
          {isOffered && (
            <Button variant="primary" icon={Sparkles} disabled={!canRun} onClick={() => findWith(name)}>
              {isDownloaded ? 'Find facts' : `Download ${megabytes} MB, and find facts`}
            </Button>
          )}
          <Button
            variant={isOffered ? 'plain' : 'primary'}
            command="graph.findFacts"
            keyless
            disabled={!canRun}
          >
            {isOffered ? 'Find by wording alone' : 'Find facts'}
          </Button>
          <Button icon={Plus} command="relations.add">
            New relation…
          </Button>
        </>
      }
    >
      Relata can look for your {plural(relations.length, 'relation')} with no labels.{' '}
      {isOffered
        ? `${title} judges what each sentence says, on this computer. ${describeEntailment(smallEntailment)} By wording alone, most guesses are wrong.`
        : 'The pairs that you label become facts too.'}
    </EmptyState>
  )
}

export function NoFacts({ finder }: { finder: Finder }) {
  const { corpus, relations } = finder
  if (!corpus) return null
  if (corpus.sentences === 0)
    return (
      <EmptyState
        icon={Network}
        title="No facts yet"
        actions={
          <>
            <Button variant="primary" icon={Download} command="corpus.import">
              Import files…
            </Button>
            <Button icon={FolderOpen} command="corpus.importFolder">
              Import a folder…
            </Button>
          </>
        }
      >
        Drop documents, an annotated corpus or a table of facts on this window. Their facts are drawn here.
      </EmptyState>
    )
  const starters = startersFor(corpus, relations)
  return (
    <div className="corpus-page scroll">
      {relations.length > 0 ? (
        <FirstSearch finder={finder} />
      ) : (
        <EmptyState
          icon={Network}
          title="What do you want to find?"
          actions={
            <Button variant="primary" icon={Plus} command="relations.add">
              New relation…
            </Button>
          }
        >
          A relation joins two entities, as “wrote” joins a person and a work.{' '}
          {starters.length > 0
            ? 'Choose some of those below, or name your own.'
            : 'Name one, and Relata looks for its facts.'}
        </EmptyState>
      )}
      {starters.length > 0 && (
        <Panel title="Common relations">
          <StarterList starters={starters} relations={relations} />
        </Panel>
      )}
    </div>
  )
}
