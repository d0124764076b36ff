import { Orbit, Play, RefreshCw, Upload } from 'lucide-react'
import { useState } from 'react'
import { getTitle } from '../../../shared/relations.ts'
import type { RelationView } from '../../../shared/views/project.ts'
import type { TermFit, TermSetup } from '../../../shared/views/terms.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { useCommand, useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { Button, EmptyState, IconButton, ScreenHeader, Select, Tabs, useToasts } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { Explore } from './Explore.tsx'
import { FitSummary } from './FitSummary.tsx'
import { NewPairs } from './NewPairs.tsx'
import { nameOfSource, useSetup } from './setup.ts'
import { SetupDialog } from './SetupDialog.tsx'
import { TableTab } from './TableTab.tsx'

const tabs = [
  { value: 'new', label: 'New pairs' },
  { value: 'explore', label: 'Map and questions' },
  { value: 'table', label: 'Methods' },
] as const

interface TermPairsProps {
  readonly project: string
  /** Those that have facts, and the chosen one. */
  readonly relations: readonly RelationView[]
  readonly relation: RelationView
  readonly fit: TermFit | null
}

export function TermPairs({ project, relations, relation, fit: latest }: TermPairsProps) {
  const { go } = useNavigation()
  const toasts = useToasts()
  const place = usePlace('terms')
  const { tab = 'new' } = place
  const fit = latest?.relation === relation.name ? latest : null
  const methods = useApiQuery('terms.methods', {}).data?.methods
  const { setup, choices, isSuggested, choose, obstacle } = useSetup(project, relation.name)
  const [choosing, setChoosing] = useState(false)
  const fitting = useApiAction('terms.fit')
  const { job, cancel } = useJob('terms')

  const show = (change: Partial<typeof place>) => go({ ...place, tab, relation: relation.name, ...change })
  const step = (by: number) => () =>
    show({ relation: relations.at((relations.indexOf(relation) + by) % relations.length)?.name })
  function startFit() {
    if (!setup) return
    fitting.mutate({ ...setup, relation: relation.name })
    if (tab === 'table') show({ tab: 'new' })
  }
  function adopt(chosen: TermSetup) {
    choose(chosen)
    toasts.show(`The method is now ${getName(chosen)}.`)
  }
  useCommands({
    ...Object.fromEntries(tabs.map(({ value }) => [`terms.show.${value}`, () => show({ tab: value })])),
    'terms.nextRelation': step(1),
    'terms.previousRelation': step(-1),
    'terms.setup': () => setChoosing(true),
  })
  const canFit = !job && setup !== undefined && choices?.obstacle === null
  useCommand('terms.fit', startFit, canFit)
  useCommand('terms.cancel', cancel, job !== undefined)

  const getName = ({ method, vectors }: TermSetup) =>
    `${methods?.find(({ id }) => id === method)?.name ?? method}, ${nameOfSource(vectors)}`
  const fitButton = (variant: 'plain' | 'primary') => (
    <Button variant={variant} icon={fit ? RefreshCw : Play} command="terms.fit" disabled={!canFit}>
      {fit ? 'Fit again' : 'Find new pairs'}
    </Button>
  )

  return (
    <>
      <ScreenHeader
        title="Term pairs"
        actions={
          <>
            <Button command="terms.setup">
              <span className="truncate">
                {setup && !isSuggested ? getName(setup) : 'Method and vectors…'}
              </span>
            </Button>
            {(fit !== null || tab === 'table') && fitButton(fit?.stale ? 'primary' : 'plain')}
          </>
        }
      >
        <Select
          key={relation.name}
          aria-label="Relation"
          value={relation.name}
          options={relations.map((each) => ({ value: each.name, label: getTitle(each) }))}
          onChange={(name) => show({ relation: name })}
        />
        <IconButton icon={Upload} label="Load a knowledge base" command="terms.load" />
        <Tabs label="Term pairs" value={tab} tabs={tabs} onChange={(next) => show({ tab: next })} />
      </ScreenHeader>
      {job && (
        <div className="term-strip row">
          <JobProgress job={job} />
          <Button command="terms.cancel">Stop</Button>
        </div>
      )}
      {obstacle && setup && !job && choices?.obstacle === null && (
        <p className="term-strip row small">
          Your chosen method does not suit this relation, so Relata uses {getName(setup)}. {obstacle}
        </p>
      )}
      {tab === 'table' && (
        <TableTab
          relations={relations}
          relation={relation.name}
          job={job}
          setup={setup}
          facts={choices?.facts}
          onAdopt={adopt}
        />
      )}
      {tab !== 'table' && fit && !job && <FitSummary fit={fit} />}
      {tab === 'explore' && fit && <Explore key={fit.relation} relation={relation} fit={fit} />}
      {tab === 'new' && fit && <NewPairs relation={relation} />}
      {tab !== 'table' && !fit && choices && (
        <EmptyState
          icon={Orbit}
          title={
            choices.obstacle ? 'More facts are needed first' : `Find new pairs for “${getTitle(relation)}”`
          }
          actions={
            choices.obstacle ? (
              <Button variant="primary" command="go.facts" keyless>
                Go to Facts
              </Button>
            ) : (
              fitButton('primary')
            )
          }
        >
          {choices.obstacle ??
            (isSuggested
              ? choices.explanation
              : 'It learns from the relation’s seeds and accepted facts, and from those that you rejected as false.')}
        </EmptyState>
      )}
      {choosing && setup && choices && (
        <SetupDialog
          relation={relation.name}
          choices={choices}
          setup={setup}
          onClose={() => setChoosing(false)}
          onChoose={choose}
        />
      )}
    </>
  )
}
