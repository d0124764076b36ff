import { useState } from 'react'
import type { RelationClass } from '../../../../shared/relations.ts'
import type { SuspectView } from '../../../../shared/views/experiments.ts'
import { useApiAction, useApiQuery, useRelations } from '../../../api/index.ts'
import { useCommands } from '../../../commands/index.ts'
import { useNavigation } from '../../../navigation.tsx'
import { Button, MarkedText, Panel } from '../../../widgets/index.ts'
import { includes } from '../../labelling/choices.ts'
import { RelationClasses } from '../../labelling/RelationClasses.tsx'
import { RelationClassPicker } from './RelationClassPicker.tsx'

/** One suspect label beside the model's answer, with the keys that keep or change it. */
export function Suspect({ suspect }: { readonly suspect: SuspectView }) {
  const { pairId, labelled, proposed, confidence, support } = suspect
  const relations = useRelations() ?? []
  const context = useApiQuery('label.pair', { pairId }).data
  const keep = useApiAction('suspects.keep')
  const change = useApiAction('suspects.change')
  const { go } = useNavigation()
  const [picking, setPicking] = useState(false)

  const choose = (relationClass: RelationClass) =>
    labelled.length === 1 && includes(labelled, relationClass)
      ? keep.mutate({ pairIds: [pairId] })
      : change.mutate({ pairId, relationClass, origin: 'typed' })
  // A second key press must not act on this pair again, nor on the next one before it has been shown.
  const isSettled = [keep, change].some(({ isPending, isSuccess }) => isPending || isSuccess)
  useCommands(
    {
      'suspects.keep': () => keep.mutate({ pairIds: [pairId] }),
      'suspects.take': () => change.mutate({ pairId, relationClass: proposed, origin: 'suggestion' }),
      'suspects.change': () => setPicking(true),
      'scores.label': () => go({ screen: 'label', pairId }),
    },
    !isSettled,
  )

  const sides = [
    {
      title: 'Labelled',
      relationClasses: labelled,
      score: support,
      command: 'suspects.keep',
      verb: 'Keep the label',
    },
    {
      title: 'The model says',
      relationClasses: [proposed],
      score: confidence,
      command: 'suspects.take',
      verb: 'Change to this',
    },
  ]
  const named = new Set([...labelled, proposed].map(({ relation }) => relation))
  return (
    <article className="bench-detail scroll" aria-label="Suspect">
      <header className="row">
        <p className="grow truncate small muted">{suspect.documentName}</p>
        <Button variant="ghost" command="scores.label">
          Open in Label
        </Button>
      </header>
      <p className="suspect-sentence" dir="auto" data-suspect-id={pairId}>
        {context?.before && <span className="muted small">{context.before} </span>}
        <MarkedText excerpt={suspect} />
        {context?.after && <span className="muted small"> {context.after}</span>}
      </p>
      <div className="suspect-sides">
        {sides.map(({ title, relationClasses, score, command, verb }) => (
          <Panel key={title} title={title} boxed>
            <p className="grow">
              <RelationClasses relationClasses={relationClasses} pair={suspect} relations={relations} />
            </p>
            <div className="row">
              <Button command={command}>{verb}</Button>
              <span className="small muted numeric">Model’s score {score.toFixed(2)}</span>
            </div>
          </Panel>
        ))}
      </div>
      <div className="row">
        <Button variant="ghost" command="suspects.change">
          Neither: choose a label…
        </Button>
        <Button variant="ghost" command="scores.down">
          Skip
        </Button>
      </div>
      {relations
        .filter(({ name, guideline }) => named.has(name) && guideline)
        .map(({ name, title = name, guideline }) => (
          <p key={name} className="small muted" dir="auto">
            <strong>{title}.</strong> {guideline}
          </p>
        ))}
      {picking && (
        <RelationClassPicker
          pair={suspect}
          relations={relations}
          onChoose={choose}
          onClose={() => setPicking(false)}
        />
      )}
    </article>
  )
}
