import { Check, CircleAlert, Pencil } from 'lucide-react'
import { memo, useState, type ReactNode } from 'react'
import { examplesForProposals } from '../../../../shared/teaching.ts'
import { plural } from '../../../../shared/text.ts'
import { useApiAction, useApiQuery, useRelations } from '../../../api/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Button, IconButton, Notice, Panel, ProgressBar } from '../../../widgets/index.ts'
import { useOwnTypes } from '../../entities/types/useOwnTypes.ts'
import { SharePanel } from '../SharePanel.tsx'
import { EntityScore } from './EntityScore.tsx'
import { ProposalsDialog } from './ProposalsDialog.tsx'

/** After about this many checked sentences, the tagger finds enough mentions for their pairs to be worth labelling. */
export const checksBeforePairs = 60

function Step({ number, done, children }: { number: number; done: boolean; children: ReactNode }) {
  return (
    <li className="row" data-done={done || undefined}>
      <span className="step-number">{done ? <Check aria-label="Done" /> : number}</span>
      <div className="grow">{children}</div>
    </li>
  )
}

/** The way from types to labelled pairs. */
function Steps({ checked }: { checked: number }) {
  const hasRelation = (useRelations()?.length ?? 0) > 0
  const isTaught = checked >= checksBeforePairs
  return (
    <ol className="steps small">
      <Step number={1} done={isTaught}>
        {isTaught
          ? `${plural(checked, 'sentence')} checked`
          : `Check about ${checksBeforePairs} sentences: ${checked} so far`}
        {!isTaught && <ProgressBar label="Sentences checked" fraction={checked / checksBeforePairs} />}
      </Step>
      <Step number={2} done={hasRelation}>
        <Button variant={isTaught && !hasRelation ? 'primary' : 'ghost'} command="relations.add">
          Add a relation…
        </Button>
      </Step>
      <Step number={3} done={false}>
        <Button variant={isTaught && hasRelation ? 'primary' : 'ghost'} command="label.switch">
          Label pairs
        </Button>
      </Step>
    </ol>
  )
}

/** How far the teaching has come, how well the tagger does, and the types' guidelines. */
export const TeachingSidebar = memo(function TeachingSidebar() {
  const guided = (useOwnTypes() ?? []).filter(({ guideline }) => guideline)
  const counts = useApiQuery('checks.counts', {}).data
  const failure = useApiQuery('teaching.status', {}).data?.failure
  const proposable = useApiQuery('proposals.types', {}).data ?? []
  const share = useApiQuery('shares.own', {}).data
  const unskip = useApiAction('checks.unskip')
  const [isProposing, setProposing] = useState(false)
  useCommand('sentence.proposeTerms', () => setProposing(true), proposable.length > 0)
  useCommand('sentence.unskip', () => unskip.mutate({}), (counts?.skipped ?? 0) > 0)
  if (!counts) return null

  return (
    <aside className="label-sidebar scroll" aria-label="Progress and guidelines">
      {failure && (
        <Notice tone="bad" icon={CircleAlert}>
          The tagger has stopped learning. {failure}
        </Notice>
      )}
      {share ? (
        <SharePanel share={share} />
      ) : (
        <>
          <Panel title="From text to pairs">
            <Steps checked={counts.training + counts.test} />
            {counts.skipped > 0 && (
              <div className="row small muted">
                <span className="grow">{counts.skipped} skipped</span>
                <Button variant="ghost" command="sentence.unskip">
                  Ask again
                </Button>
              </div>
            )}
          </Panel>
          <Panel title="Entity F1">
            <EntityScore counts={counts} />
          </Panel>
          <Panel title="More terms">
            <p className="small muted">
              {proposable.length > 0
                ? 'Relata can propose terms like those that you have marked. One key accepts each.'
                : `Once a type has ${examplesForProposals} examples, Relata can propose more.`}
            </p>
            {proposable.length > 0 && (
              <div>
                <Button command="sentence.proposeTerms">Propose terms…</Button>
              </div>
            )}
          </Panel>
        </>
      )}
      <Panel
        title="Guideline"
        actions={<IconButton icon={Pencil} label="Edit the types" command="corpus.types" />}
      >
        {guided.length === 0 ? (
          <p className="small muted">None is written. A line on what counts keeps marks consistent.</p>
        ) : (
          <dl className="guidelines">
            {guided.map(({ name, guideline }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd dir="auto">{guideline}</dd>
              </div>
            ))}
          </dl>
        )}
      </Panel>
      {isProposing && <ProposalsDialog offered={proposable} onClose={() => setProposing(false)} />}
    </aside>
  )
})
