import { ArrowLeft, ArrowRight } from 'lucide-react'
import { useState, type KeyboardEvent } from 'react'
import { hull, type Span } from '../../../shared/text.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { useRunCommand } from '../../commands/index.ts'
import { toChord } from '../../commands/keys.ts'
import { Button, Dialog, Field, IconButton, Input, Kbd, SpannedText } from '../../widgets/index.ts'
import { TypeName } from '../entities/types/TypeName.tsx'
import { splitIntoWords } from './entities/draft.ts'
import { useCloseWhenSaved, type PairDialogProps } from './pairDialogs.tsx'
import { nudge } from './spans.ts'

export function SpanDialog({ pair, side, onClose }: PairDialogProps) {
  const mention = pair[side]
  const [spans, setSpans] = useState(mention.spans)
  const [type, setType] = useState(mention.type)
  const types = useApiQuery('types.list', {}).data ?? []
  const update = useApiAction('mentions.update')
  const closeWhenSaved = useCloseWhenSaved(onClose)
  const run = useRunCommand()

  const move = (edge: keyof Span, by: 1 | -1) =>
    setSpans((now) => nudge(now, splitIntoWords(pair.text, pair.tokens), edge, by))

  function save() {
    const [was, now] = [hull(mention.spans), hull(spans)]
    const change = { moveStart: now.start - was.start, moveEnd: now.end - was.end, type: type.trim() }
    if (change.moveStart === 0 && change.moveEnd === 0 && change.type === mention.type) onClose()
    else if (!update.isPending)
      closeWhenSaved(update.mutateAsync({ mentionId: mention.mentionId, ...change }))
  }

  function steer(event: KeyboardEvent) {
    const keyed = types.find(({ key }) => key !== null && toChord(event) === `Digit${key}`)
    const by = event.key === 'ArrowLeft' ? -1 : 1
    if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') move(event.shiftKey ? 'start' : 'end', by)
    else if (keyed) setType(keyed.name)
    else if (event.key === 'Enter') save()
    else return
    event.preventDefault()
  }

  return (
    <Dialog
      title={`Fix the ${side} entity`}
      description="← and → move its end by a word; with Shift, its start. A digit gives it a type. Its labels stay with it."
      size="medium"
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          <Button
            variant="danger"
            onClick={() => run(side === 'first' ? 'label.rejectFirst' : 'label.rejectSecond')}
          >
            Not an entity…
          </Button>
          <span className="grow" />
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit">
            Save
          </Button>
        </>
      }
    >
      <p className="span-editor" role="group" aria-label="Span" tabIndex={0} onKeyDown={steer}>
        <SpannedText text={pair.text} room={Infinity} {...{ [side]: spans }} />
      </p>
      <div className="span-edges row small muted">
        {(['start', 'end'] as const).map((edge) => (
          <div key={edge} className="row">
            {edge === 'start' ? 'Start' : 'End'}
            <IconButton icon={ArrowLeft} label={`Move the ${edge} back`} onClick={() => move(edge, -1)} />
            <IconButton icon={ArrowRight} label={`Move the ${edge} on`} onClick={() => move(edge, 1)} />
          </div>
        ))}
      </div>
      <Field label="Type">
        <Input value={type} onChange={setType} placeholder="None" />
      </Field>
      <div className="type-choices" role="group" aria-label="Types">
        {types.map((offered) => (
          <button
            key={offered.name}
            type="button"
            className="choice"
            aria-pressed={offered.name === type}
            onClick={() => setType(offered.name)}
          >
            {offered.key !== null && <Kbd chord={`Digit${offered.key}`} />}
            <TypeName type={offered} />
          </button>
        ))}
      </div>
    </Dialog>
  )
}
