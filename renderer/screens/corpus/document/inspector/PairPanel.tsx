import { useState } from 'react'
import { guessMentionForm } from '../../../../../shared/anaphors.ts'
import type { Relation } from '../../../../../shared/relations.ts'
import { useRelations } from '../../../../api/index.ts'
import { useCommand, useCommands } from '../../../../commands/index.ts'
import type { MentionView } from '../../../../../shared/views/corpus.ts'
import { Panel, Reading } from '../../../../widgets/index.ts'
import { classForChoice } from '../../../labelling/choices.ts'
import { ArcReading } from '../../ArcReading.tsx'
import { digitCommand } from '../../commands.ts'
import { RelationPicker } from '../../relations/RelationPicker.tsx'
import type { MentionPair } from '../selection.ts'
import type { Edits } from '../useEdits.ts'
import { Action } from './Action.tsx'
import { useDigits } from './useDigits.ts'

interface PairPanelProps {
  readonly pair: MentionPair
  readonly edits: Edits
  /** The mentions are in different sentences. */
  readonly apart: boolean
}

const isName = ({ form, text }: MentionView) => (form ?? guessMentionForm(text)) === undefined

export function PairPanel({ pair, edits, apart }: PairPanelProps) {
  const { first, second, arcs } = pair
  const relations = useRelations() ?? []

  const [picking, setPicking] = useState(false)
  const drawn = arcs.some(({ relation }) => relation !== null)

  useDigits(
    (digit) => relations.find(({ key }) => key === digit),
    (relation, opposite) => edits.relate(pair, relation, opposite),
  )
  useCommand('document.relation', () => setPicking(true), relations.length > 0)
  useCommand('document.remove', () => edits.removeArc(pair), drawn)

  // The first mention joins the second's chain, but a name never joins a pronoun's.
  const [joiner, target] = isName(first) && !isName(second) ? [second, first] : [first, second]
  const canJoin = first.entityId !== second.entityId
  useCommands(
    {
      'document.join': () => edits.join(joiner, target, false),
      'document.joinChain': () => edits.join(joiner, target, true),
    },
    canJoin,
  )

  const reading = (relation: Relation) => (
    <Reading
      relation={relation}
      first={first.text}
      second={second.text}
      reversed={classForChoice(relation, pair, false).reversed}
    />
  )

  return (
    <>
      <Panel title="Pair">
        <h3>
          <bdi data-argument="first">{first.text}</bdi> <span className="muted">and</span>{' '}
          <bdi data-argument="second">{second.text}</bdi>
        </h3>
        {arcs.length > 0 && (
          <ul className="corpus-box" aria-label="Labels">
            {arcs.map((arc, index) => (
              <li key={index}>
                <ArcReading arc={arc} firstId={first.id} />
                <p className="muted small">{arc.annotators.join(', ')}</p>
              </li>
            ))}
          </ul>
        )}
        {(apart || drawn || canJoin) && (
          <div>
            {apart && <Action command="document.follow">Go to the other end</Action>}
            {canJoin && (
              <Action command="document.join">
                “<bdi>{joiner.text}</bdi>” is <bdi>{target.entityName}</bdi>
              </Action>
            )}
            {drawn && <Action command="document.remove">Remove the arc</Action>}
          </div>
        )}
      </Panel>
      <Panel title={drawn ? 'Add a relation' : 'Label as'}>
        <div>
          {relations.map(
            (relation) =>
              relation.key !== null && (
                <Action key={relation.name} command={digitCommand(relation.key, false)}>
                  {reading(relation)}
                </Action>
              ),
          )}

          {relations.length > 0 && <Action command="document.relation">Find by name…</Action>}
          <Action command="relations.add">New relation…</Action>
        </div>
        {relations.length > 0 && <p className="muted small">Shift with a digit labels the reverse.</p>}
      </Panel>
      {picking && (
        <RelationPicker
          title="Find a relation"
          relations={relations}
          describe={reading}
          onChoose={(relation) => edits.relate(pair, relation, false)}
          onChooseNone={() => edits.denyRelation(pair)}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  )
}
