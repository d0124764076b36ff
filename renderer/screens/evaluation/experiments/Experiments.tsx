import { FileCheck, FlaskConical, Lock, LockOpen } from 'lucide-react'
import { useState } from 'react'
import type { ExperimentKind } from '../../../../shared/experiments.ts'
import { plural } from '../../../../shared/text.ts'
import { nameDesign } from '../../../../shared/views/episodes.ts'
import { experimentTitles } from '../../../../shared/views/experiments.ts'
import { useApiAction, useApiQuery } from '../../../api/index.ts'
import { formatScore } from '../../../charts/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Button, EmptyState, IconButton, Segmented } from '../../../widgets/index.ts'
import { useJob } from '../../corpus/jobs.tsx'
import { AnswersDialog } from '../episodes/AnswersDialog.tsx'
import { EpisodesDialog } from '../episodes/EpisodesDialog.tsx'
import { Experiment } from './Experiment.tsx'
import { LearnerDialog } from './LearnerDialog.tsx'
import { ListRow } from './ListRow.tsx'
import { Running } from './Running.tsx'
import { Seal } from './Seal.tsx'
import { SealCommands } from './SealCommands.tsx'
import './experiments.css'

const purposes: Record<ExperimentKind, string> = {
  folds: 'Scores every training label with a model that never saw its passage. The test split takes no part.',
  seeds: 'Trains with one seed after another, to show how much of a test score is luck.',
  curve: 'Trains on ever more of your labels, and forecasts what further ones would give.',
}
const kinds = (['folds', 'seeds', 'curve'] as const).map((value) => ({
  value,
  label: experimentTitles[value],
}))

/** The seal and the project's experiments in a list, and the chosen one beside it. */
export function Experiments({ runId }: { readonly runId?: number }) {
  const experiments = useApiQuery('experiments.list', {}).data
  const seal = useApiQuery('seal.status', {}).data
  const run = useApiAction('experiments.run')
  const runEpisodes = useApiAction('episodes.run')
  const { job } = useJob('train')
  const [chosen, setChosen] = useState<number | 'seal'>()
  const [asking, setAsking] = useState<ExperimentKind>()
  const [episodesDialog, setEpisodesDialog] = useState<'new' | 'score'>()

  const rows = ['seal' as const, ...(experiments ?? []).map(({ id }) => id)]
  const shown = chosen !== undefined && rows.includes(chosen) ? chosen : rows[1]
  const place = shown === undefined ? rows.length : rows.indexOf(shown)
  useCommand('scores.up', () => setChosen(rows[place - 1]), place > 0)
  useCommand('scores.down', () => setChosen(rows[place + 1]), place < rows.length - 1)
  useCommand('experiments.new', () => setAsking('folds'), !job)
  useCommand('episodes.new', () => setEpisodesDialog('new'), !job)
  useCommand('episodes.score', () => setEpisodesDialog('score'))
  if (!experiments || !seal) return null

  const SealIcon = seal.share > 0 ? Lock : LockOpen
  return (
    <div className="bench panes">
      <aside>
        <header className="row">
          <Button icon={FlaskConical} command="experiments.new" disabled={job !== undefined} keyless>
            New experiment…
          </Button>
          <Button command="episodes.new" disabled={job !== undefined} keyless>
            Episodes…
          </Button>
          <IconButton icon={FileCheck} label="Score answers to episodes" command="episodes.score" />
        </header>
        <ul className="scroll" aria-label="Experiments" tabIndex={0}>
          <ListRow
            isChosen={shown === 'seal'}
            detail={
              seal.share > 0
                ? `${plural(seal.pairs, 'pair')} · ${plural(seal.uses, 'use')}`
                : 'Nothing is sealed'
            }
            figure={<SealIcon />}
            onChoose={() => setChosen('seal')}
          >
            Sealed test split
          </ListRow>
          {experiments.map((each) => (
            <ListRow
              key={each.id}
              isChosen={shown === each.id}
              detail={
                each.kind === 'episodes'
                  ? `No. ${each.id} · ${each.system ?? each.model} · ${plural(each.design.episodes, 'episode')}`
                  : `No. ${each.id} · ${each.model} · ${plural(each.trainPairs, 'label')}`
              }
              figure={formatScore(each.kind === 'episodes' ? each.accuracy : each.f1)}
              onChoose={() => setChosen(each.id)}
            >
              {each.kind === 'episodes' ? nameDesign(each.design) : experimentTitles[each.kind]}
            </ListRow>
          ))}
        </ul>
        <Running />
      </aside>
      {shown === 'seal' && <Seal seal={seal} />}
      {typeof shown === 'number' && <Experiment key={shown} id={shown} />}
      {shown === undefined && job && (
        <EmptyState icon={FlaskConical} title={`${job.title}…`}>
          Its result is kept when it is done. You can go on labelling meanwhile.
        </EmptyState>
      )}
      {shown === undefined && !job && (
        <EmptyState
          icon={FlaskConical}
          title="No experiments yet"
          actions={
            <Button variant="primary" command="experiments.new">
              New experiment…
            </Button>
          }
        >
          Cross-validate a model, try it with several seeds, or trace its learning curve to see what more
          labels would give.
        </EmptyState>
      )}
      <SealCommands seal={seal} runId={runId} onUse={() => setChosen('seal')} />
      {episodesDialog === 'new' && (
        <EpisodesDialog
          onStart={(request) => runEpisodes.mutate(request, { onSuccess: ({ id }) => setChosen(id) })}
          onClose={() => setEpisodesDialog(undefined)}
        />
      )}
      {episodesDialog === 'score' && (
        <AnswersDialog onScored={setChosen} onClose={() => setEpisodesDialog(undefined)} />
      )}
      {asking && (
        <LearnerDialog
          title="New experiment"
          description={purposes[asking]}
          kind={asking}
          runId={runId}
          onStart={(request) =>
            run.mutate({ ...request, kind: asking }, { onSuccess: ({ id }) => setChosen(id) })
          }
          onClose={() => setAsking(undefined)}
        >
          <Segmented label="Kind of experiment" value={asking} options={kinds} onChange={setAsking} />
        </LearnerDialog>
      )}
    </div>
  )
}
