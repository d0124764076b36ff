/** The way from bare text to a first graph: a round of bootstrapping for each relation in turn. */
import { useMutation, useMutationState } from '@tanstack/react-query'
import { Download, FolderOpen, Network, Plus, Sparkles } from 'lucide-react'
import { plural } from '../../../shared/text.ts'
import { call, useApiQuery, useRelations } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Button, EmptyState, Panel, useToasts } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { ProjectEntailment } from '../corpus/relations/ProjectEntailment.tsx'
import { StarterList } from '../corpus/relations/StarterList.tsx'
import { startersFor } from '../corpus/relations/starters.ts'

const mutationKey = ['graph.findFacts']

const pollMilliseconds = 500

/** A round finds facts only in sentences that have been analysed. */
async function finishAnalysis() {
  await call('corpus.analyse', {})
  while ((await call('jobs.list', {})).some(({ kind }) => kind === 'analyse'))
    await new Promise((resolve) => setTimeout(resolve, pollMilliseconds))
}

export function useFactFinder() {
  const toasts = useToasts()
  const corpus = useApiQuery('corpus.summary', {}).data
  const relations = useRelations() ?? []
  const { mutate } = useMutation({
    mutationKey,
    async mutationFn() {
      await finishAnalysis()
      let found = 0
      for (const { name } of relations) found += (await call('facts.round', { relation: name })).newFacts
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
  useCommand('graph.findFacts', () => mutate(), canRun)
  return { corpus, relations, isRunning, canRun }
}

type Finder = ReturnType<typeof useFactFinder>

export function FindingProgress({ finder }: { finder: Finder }) {
  const { job, cancel } = useJob('bootstrap')
  return (
    finder.isRunning && (
      <div className="corpus-toolbar row small" role="group" aria-label="Finding facts">
        <p>{job?.title ?? 'Finding facts'}</p>
        <JobProgress job={job} />
        <Button disabled={!job} onClick={cancel}>
          Stop
        </Button>
      </div>
    )
  )
}

export function NoFacts({ finder: { corpus, relations, canRun } }: { finder: Finder }) {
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
      <EmptyState
        icon={Network}
        title={relations.length > 0 ? 'No facts yet' : 'What do you want to find?'}
        actions={
          <>
            <Button
              variant={canRun ? 'primary' : 'plain'}
              icon={Sparkles}
              command="graph.findFacts"
              disabled={!canRun}
            >
              Find facts
            </Button>
            <Button variant={relations.length > 0 ? 'plain' : 'primary'} icon={Plus} command="relations.add">
              New relation…
            </Button>
            <ProjectEntailment />
          </>
        }
      >
        {relations.length > 0
          ? `Relata looks for sentences that are worded like your ${plural(relations.length, 'relation')}. That needs no labels, and an entailment model makes it surer. The pairs that you label become facts too.`
          : `A relation joins two entities, as “wrote” joins a person and a work. ${starters.length > 0 ? 'Choose some of those below, or name your own.' : 'Name one, and Relata looks for its facts.'}`}
      </EmptyState>
      {starters.length > 0 && (
        <Panel title="Common relations">
          <StarterList starters={starters} relations={relations} />
        </Panel>
      )}
    </div>
  )
}
