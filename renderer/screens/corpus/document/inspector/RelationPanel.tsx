import { useState } from 'react'
import type { DocumentRelation } from '../../../../../shared/views/document-relations.ts'
import { call, useRelations } from '../../../../api/index.ts'
import { useCommand, useCommands, useRunCommand } from '../../../../commands/index.ts'
import { Panel, Reading, useToasts } from '../../../../widgets/index.ts'
import { RelationPicker } from '../../relations/RelationPicker.tsx'
import type { RelationList } from '../relations/useRelationList.ts'
import type { Reader } from '../useReader.ts'
import { Action } from './Action.tsx'

const sources: Record<DocumentRelation['source'], string> = {
  assertion: 'Asserted by the document',
  label: 'Labelled',
  proposal: 'Proposed by a round or a run',
}

const reviews = { accepted: 'accepted on Facts', rejected: 'rejected on Facts' }

interface RelationPanelProps {
  readonly selected: DocumentRelation
  readonly reader: Reader
  readonly list: RelationList
}

/** The relation that is selected in the document's list, with its evidence. */
export function RelationPanel({ selected, reader, list }: RelationPanelProps) {
  const { headId, relation: name, tailId, source, evidence, isCited, review } = selected
  const relations = useRelations() ?? []
  const relation = relations.find((each) => each.name === name)
  const toasts = useToasts()
  const run = useRunCommand()
  const [picking, setPicking] = useState(false)
  const target = { documentId: list.documentId, headId, relation: name, tailId }
  const [head = '', tail = ''] = [headId, tailId].map((id) => list.findEntity(id)?.name)
  const position = reader.selection.cursor?.position
  const citesCursor = isCited && source !== 'proposal' && evidence.some((cited) => cited === position)

  function change(to: string, reversed: boolean) {
    const ends = reversed ? { headId: tailId, tailId: headId } : { headId, tailId }
    call('document.changeRelation', { ...target, to, reversed }).then(
      () => list.choose({ ...ends, relation: to }),
      toasts.error,
    )
  }

  /** The selection moves on, so that a list can be gone through by keys. */
  function remove() {
    const next = list.relations[list.relations.indexOf(selected) + 1]
    call('document.removeRelation', target).then(() => {
      if (next) list.show(next)
      toasts.show(`Removed the relation of “${head}” to “${tail}”.`, {
        label: 'Undo',
        run: () => run('history.undo'),
      })
    }, toasts.error)
  }

  function cite() {
    if (position !== undefined)
      call('document.citeSentence', { ...target, position, isEvidence: !citesCursor }).catch(toasts.error)
  }

  useCommands({ 'document.relation': () => setPicking(true), 'document.remove': remove })
  useCommand('document.reverse', () => change(name, true), relation?.symmetric === false)
  useCommand(
    'document.keep',
    () => void call('document.addRelation', target).catch(toasts.error),
    source === 'proposal',
  )
  useCommand('document.cite', cite, position !== undefined)
  useCommand(
    'document.nextEvidence',
    () =>
      list.show(
        selected,
        evidence.find((cited) => cited > (position ?? -1)),
      ),
    evidence.length > 0,
  )

  return (
    <>
      <Panel title="Relation">
        <div>
          <h3>
            <Reading relation={relation ?? { name, reading: '' }} first={head} second={tail} />
          </h3>
          <p className="muted small">
            {sources[source]}
            {review && `, and ${reviews[review]}`}
          </p>
        </div>
        <div>
          {source === 'proposal' && <Action command="document.keep">Keep it</Action>}
          <Action command="document.relation">Change the relation…</Action>
          {!relation?.symmetric && <Action command="document.reverse">Reverse it</Action>}
          <Action command="document.remove">
            {source === 'proposal' ? 'Label as no relation' : 'Remove it'}
          </Action>
        </div>
      </Panel>
      <Panel title="Evidence">
        {!isCited && (
          <p className="muted small">
            It cites no sentence.{evidence.length > 0 && ' Its entities are closest in these.'}
          </p>
        )}
        <div>
          {evidence.map((cited) => (
            <Action key={cited} onClick={() => list.show(selected, cited)}>
              <span className="inspector-quote small" dir="auto">
                <span className="muted numeric">{cited + 1}</span> {reader.sentenceAt(cited)?.text}
              </span>
            </Action>
          ))}
          {evidence.length > 1 && <Action command="document.nextEvidence">Next evidence</Action>}
          {position !== undefined && (
            <Action command="document.cite">
              {citesCursor ? 'Stop citing' : 'Cite'} sentence {position + 1}
            </Action>
          )}
        </div>
      </Panel>
      {picking && (
        <RelationPicker
          title="Change the relation"
          relations={relations}
          describe={(other) => <Reading relation={other} first={head} second={tail} />}
          onChoose={(other) => change(other.name, false)}
          onChooseNone={remove}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  )
}
