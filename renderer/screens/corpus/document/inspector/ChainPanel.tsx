import { useState } from 'react'
import { plural } from '../../../../../shared/text.ts'
import type { MentionView } from '../../../../../shared/views/corpus.ts'
import { useCommand, useCommands } from '../../../../commands/index.ts'
import { Panel } from '../../../../widgets/index.ts'
import { useOpenEntity } from '../../../graph/EntityLink.tsx'
import { DocumentEntityPicker } from '../relations/EntityPicker.tsx'
import type { RelationList } from '../relations/useRelationList.ts'
import type { Edits } from '../useEdits.ts'
import { Action } from './Action.tsx'

const linkers = { hand: 'linked by hand', rule: 'linked by a rule' }

interface ChainPanelProps {
  readonly mention: MentionView
  readonly list: RelationList
  readonly edits: Edits
}

/** The document's mentions of the selected mention's entity, and the commands that join and part them. */
export function ChainPanel({ mention, list, edits }: ChainPanelProps) {
  const [joining, setJoining] = useState<'mention' | 'chain'>()
  const entity = list.findEntity(mention.entityId)
  const size = entity?.mentions.length ?? 1
  const others = list.entities.filter(({ id, mentions }) => id !== mention.entityId && mentions.length > 0)
  const isLinked = size > 1 || mention.form !== undefined
  useCommand('document.nextInChain', () => entity && list.showEntity(entity), size > 1)
  useCommands(
    { 'document.join': () => setJoining('mention'), 'document.joinChain': () => setJoining('chain') },
    others.length > 0,
  )
  useCommand('document.part', () => edits.part(mention, false), isLinked)
  useCommand('document.partChain', () => edits.part(mention, true))
  const openEntity = useOpenEntity()
  useCommand('document.entityPage', () => openEntity(mention.entityId))
  return (
    <Panel title="Chain">
      <p>
        <bdi>{mention.entityName}</bdi>{' '}
        <span className="muted small">
          {plural(size, 'mention')}
          {mention.linkedBy && `, this one ${linkers[mention.linkedBy]}`}
        </span>
      </p>
      <div>
        <Action command="document.entityPage">Open the entity’s page</Action>
        {size > 1 && <Action command="document.nextInChain">Next in the chain</Action>}
        {others.length > 0 && <Action command="document.join">Join another chain…</Action>}
        {others.length > 0 && size > 1 && <Action command="document.joinChain">Join it whole…</Action>}
        {isLinked && <Action command="document.part">Part from the chain</Action>}
        <Action command="document.partChain">Part from other documents</Action>
        <Action command="entities.merge">Merge into an entity…</Action>
      </div>
      {joining && (
        <DocumentEntityPicker
          title={`“${joining === 'chain' ? mention.entityName : mention.text}” refers to…`}
          entities={others}
          onChoose={({ name, mentions: [target] }) => {
            setJoining(undefined)
            if (target) edits.join(mention, { id: target.mentionId, entityName: name }, joining === 'chain')
          }}
          onClose={() => setJoining(undefined)}
        />
      )}
    </Panel>
  )
}
