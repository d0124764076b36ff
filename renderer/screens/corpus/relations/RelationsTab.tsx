import { Plus, Spline } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../../shared/text.ts'
import type { CorpusSummary } from '../../../../shared/views/corpus.ts'
import type { RelationView } from '../../../../shared/views/project.ts'
import { useApiAction, useApiQuery } from '../../../api/index.ts'
import { useCommand, useCommands } from '../../../commands/index.ts'
import { Button, EmptyState, Panel, useToasts } from '../../../widgets/index.ts'
import { EditRelationDialog } from './EditRelationDialog.tsx'
import { MergeRelationDialog } from './MergeRelationDialog.tsx'
import { NegativeLabel } from './NegativeLabel.tsx'
import { RevisitDialog } from './NewRelationDialog.tsx'
import { ProjectEntailment } from './ProjectEntailment.tsx'
import { RelationPicker } from './RelationPicker.tsx'
import { ReachField } from '../../entities/extractor/ReachField.tsx'
import { RelationTable, type RelationAction } from './RelationTable.tsx'
import { StarterList } from './StarterList.tsx'
import { startersFor } from './starters.ts'
import './relations.css'

type OpenDialog =
  | { readonly kind: 'pick'; readonly action: RelationAction }
  | { readonly kind: 'edit' | 'merge'; readonly relation: RelationView }
  | { readonly kind: 'revisit'; readonly name: string; readonly pairs: number }

export function RelationsTab({ summary }: { summary: CorpusSummary }) {
  const relations = useApiQuery('relations.list', {}).data
  const negativeLabel = useApiQuery('project.current', {}).data?.settings.negativeLabel
  const update = useApiAction('relations.update')
  const [dialog, setDialog] = useState<OpenDialog | null>(null)
  const toasts = useToasts()
  const pick = (action: RelationAction) => () => setDialog({ kind: 'pick', action })
  const { active = [], removed = [] } = Object.groupBy(relations ?? [], (one) =>
    one.removed ? 'removed' : 'active',
  )
  useCommands({ 'relations.edit': pick('edit'), 'relations.remove': pick('remove') }, active.length > 0)
  useCommand('relations.merge', pick('merge'), active.length > 1)
  useCommand('relations.restore', pick('restore'), removed.length > 0)
  if (!relations) return null

  const starters = startersFor(summary, relations)
  const close = () => setDialog(null)

  function act(action: RelationAction, relation: RelationView) {
    const { name, labels } = relation
    if (action === 'restore') update.mutate({ name, relation: { ...relation, removed: false } })
    else if (action === 'remove')
      update.mutate(
        { name, relation: { ...relation, removed: true } },
        { onSuccess: () => toasts.show(`Removed “${name}”, keeping its ${plural(labels, 'label')}.`) },
      )
    else setDialog({ kind: action, relation })
  }

  const addButton = (
    <Button
      icon={Plus}
      command="relations.add"
      variant={active.length + starters.length > 0 ? 'plain' : 'primary'}
    >
      New relation
    </Button>
  )

  return (
    <div className="corpus-page scroll">
      {starters.length > 0 && (
        <Panel title="Common relations">
          <StarterList
            starters={starters}
            relations={relations}
            onAdded={(name, pairs) => setDialog(pairs > 0 ? { kind: 'revisit', name, pairs } : null)}
          />
        </Panel>
      )}
      {active.length === 0 ? (
        <EmptyState icon={Spline} title="What do you want to find?" actions={addButton}>
          A relation joins two mentions, as “wrote” joins a person and a work.{' '}
          {starters.length > 0
            ? 'Choose some of those above, or define your own.'
            : 'Define one to start labelling.'}
        </EmptyState>
      ) : (
        <Panel
          title={plural(active.length, 'relation')}
          actions={
            <>
              <ProjectEntailment />
              {addButton}
              {summary.sentences > 0 && (
                <>
                  <Button command="go.graph" keyless>
                    Go to the graph
                  </Button>
                  <Button variant="primary" command="go.label" keyless>
                    Start labelling
                  </Button>
                </>
              )}
            </>
          }
        >
          <RelationTable label="Relations" relations={active} onAction={act} />
        </Panel>
      )}
      {removed.length > 0 && (
        <Panel title="Removed, with their labels and facts kept">
          <RelationTable label="Removed relations" relations={removed} onAction={act} />
        </Panel>
      )}
      {active.length > 0 && (
        <div className="relation-negative">
          <ReachField />
        </div>
      )}
      {active.length > 0 && negativeLabel !== undefined && (
        <NegativeLabel key={negativeLabel} saved={negativeLabel} />
      )}
      {dialog?.kind === 'pick' && (
        <RelationPicker
          title={`Which relation do you want to ${dialog.action}?`}
          relations={dialog.action === 'restore' ? removed : active}
          onChoose={(relation) => act(dialog.action, relation)}
          onClose={close}
        />
      )}
      {dialog?.kind === 'edit' && <EditRelationDialog relation={dialog.relation} onClose={close} />}
      {dialog?.kind === 'merge' && <MergeRelationDialog relation={dialog.relation} onClose={close} />}
      {dialog?.kind === 'revisit' && (
        <RevisitDialog name={dialog.name} pairs={dialog.pairs} onClose={close} />
      )}
    </div>
  )
}
