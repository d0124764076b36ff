import { useState } from 'react'
import type { Relation } from '../../../../../shared/relations.ts'
import type { DocumentEntity } from '../../../../../shared/views/document-relations.ts'
import { call, useRelations } from '../../../../api/index.ts'
import { useCommand, useRunCommand } from '../../../../commands/index.ts'
import { Reading, useToasts } from '../../../../widgets/index.ts'
import { classForChoice, fits } from '../../../labelling/choices.ts'
import { RelationPicker } from '../../relations/RelationPicker.tsx'
import type { Reader } from '../useReader.ts'
import { DocumentEntityPicker } from './EntityPicker.tsx'
import type { RelationList } from './useRelationList.ts'

interface Draft {
  readonly first?: DocumentEntity
  readonly second?: DocumentEntity
}

/** The command that adds a relation. It asks for whichever of the two entities is not selected, and then for the relation. */
export function AddRelation({
  reader: { subject, select, selection },
  list,
}: {
  reader: Reader
  list: RelationList
}) {
  const [draft, setDraft] = useState<Draft>()
  const relations = useRelations() ?? []
  const toasts = useToasts()
  const run = useRunCommand()
  const close = () => setDraft(undefined)

  function start() {
    if (relations.length === 0) return run('relations.add')
    const mentions =
      subject.kind === 'pair'
        ? [subject.first, subject.second]
        : subject.kind === 'mention'
          ? [subject.mention]
          : []
    const [first, second] = mentions.map(({ entityId }) => list.findEntity(entityId))
    setDraft({ first, second: second === first ? undefined : second })
  }
  useCommand('document.addRelation', start, list.entities.length > 1)
  if (!draft) return null

  const { first, second } = draft
  if (!first || !second)
    return (
      <DocumentEntityPicker
        key={first?.id}
        title={first ? `Relate “${first.name}” to…` : 'Add a relation of…'}
        entities={list.entities.filter(({ id }) => id !== first?.id)}
        onChoose={(entity) => setDraft(first ? { first, second: entity } : { first: entity })}
        onClose={close}
      />
    )

  const isReversed = (relation: Relation) => classForChoice(relation, { first, second }, false).reversed
  const add = (relation: Relation) => {
    const [head, tail] = isReversed(relation) ? [second, first] : [first, second]
    const triple = { headId: head.id, relation: relation.name, tailId: tail.id }
    list.choose(triple)
    select({ cursor: selection.cursor && { position: selection.cursor.position } })
    call('document.addRelation', { documentId: list.documentId, ...triple }).catch(toasts.error)
  }
  return (
    <RelationPicker
      title="Find a relation"
      relations={relations}
      describe={(relation) => (
        <Reading
          relation={relation}
          first={first.name}
          second={second.name}
          reversed={isReversed(relation)}
        />
      )}
      fits={(relation) => fits(relation, { first, second }, isReversed(relation))}
      onChoose={add}
      onClose={close}
    />
  )
}
