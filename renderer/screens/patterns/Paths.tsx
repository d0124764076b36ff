import { Check, Route, X } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { plural } from '../../../shared/text.ts'
import { computeAccuracy, describeTally, type SimilarPaths } from '../../../shared/views/patterns.ts'
import { useApiAction, useApiQuery, useRelationTitle } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { useCommand, useCommands } from '../../commands/index.ts'
import { useRow } from '../../commands/useRow.ts'
import type { PlaceOf } from '../../navigation.tsx'
import { FigureTable } from '../../widgets/FigureTable.tsx'
import { Badge, Button, EmptyState, Input, SpannedText } from '../../widgets/index.ts'
import { SlottedText } from '../facts/PatternText.tsx'
import '../common/sentences.css'

/** The path that was asked about comes first, so that it too can be made a rule. It does not count in the accuracy. */
function Tagging({ like, paths, relation }: SimilarPaths & { relation: string | undefined }) {
  const tags = useApiQuery('paths.tags', { like: like.path }).data ?? {}
  const getTitle = useRelationTitle()
  const { mutate } = useApiAction('paths.tag')
  const rows = [{ ...like, similarity: 1 }, ...paths]
  const { selected = like, ...selection } = useRow(rows, 'patterns.previous', 'patterns.next')
  const tag = (right: boolean | null) => () => {
    mutate({ like: like.path, path: selected.path, right, relation })
    if (right !== null) selection.select(selection.index + 1)
  }
  useCommands({ 'patterns.right': tag(true), 'patterns.wrong': tag(false), 'patterns.untag': tag(null) })

  return (
    <div className="pattern-panes panes">
      <section aria-label="Similar paths">
        <FigureTable
          label="Paths"
          columns={['Path', 'Tag', 'Similarity', 'Count']}
          rows={rows}
          selection={selection}
        >
          {({ path, similarity, count }, row) => (
            <>
              <th scope="row">
                <SlottedText text={path} />
              </th>
              <td>
                {path in tags && (
                  <Badge tone={tags[path] ? 'good' : 'bad'}>{tags[path] ? 'Right' : 'Wrong'}</Badge>
                )}
              </td>
              <td>{row === 0 ? 'asked' : similarity.toFixed(3)}</td>
              <td>{formatCount(count)}</td>
            </>
          )}
        </FigureTable>
        <footer className="row">
          <Button
            variant="primary"
            icon={Check}
            command="patterns.right"
            title={relation && `It becomes a rule of ${getTitle(relation)}.`}
          >
            {relation === undefined ? 'Right' : 'Right: make it a rule'}
          </Button>
          <Button icon={X} command="patterns.wrong">
            Wrong
          </Button>
          <p className="muted numeric" role="status">
            Accuracy {describeTally(computeAccuracy(paths, tags))}
          </p>
        </footer>
      </section>
      <ul className="sentence-list scroll" aria-label="Examples" tabIndex={0}>
        {selected.examples.map(({ text, x, y }, place) => (
          <li key={place}>
            <SpannedText text={text} first={[x]} second={[y]} />
          </li>
        ))}
      </ul>
    </div>
  )
}

export function Paths({
  relation,
  from,
}: {
  relation: string | undefined
  from: PlaceOf<'patterns'>['from']
}) {
  const [wording, setWording] = useState('')
  const field = useRef<HTMLInputElement>(null)
  const { mutate, data, error, isPending } = useApiAction('paths.similar', { quiet: true })
  useEffect(() => {
    if (from) mutate({ like: from })
  }, [from, mutate])
  useCommand('patterns.write', () => field.current?.focus())

  return (
    <>
      <form
        className="pattern-form"
        onSubmit={(event) => {
          event.preventDefault()
          mutate({ like: wording }, { onSuccess: ({ like }) => like.count > 0 && field.current?.blur() })
        }}
      >
        <div className="row">
          <Input
            ref={field}
            aria-label="Wording"
            placeholder="X wrote Y"
            autoFocus={!from}
            value={wording}
            onChange={setWording}
          />
          <Button type="submit" variant="primary" disabled={wording.trim() === ''}>
            Find similar paths
          </Button>
        </div>
        {error ? (
          <p role="alert">{error.message}</p>
        ) : (
          <p className="muted">
            {data
              ? `From ${data.sampled ? 'a sample of ' : ''}${plural(data.sentences, 'sentence')}.`
              : 'A wording with X and Y, or a sentence with its two ends in square brackets.'}
          </p>
        )}
      </form>
      {data && data.like.count > 0 ? (
        <Tagging key={data.like.path} {...data} relation={relation} />
      ) : (
        <EmptyState
          icon={Route}
          title={
            isPending
              ? 'Reading the corpus’s paths…'
              : data
                ? 'No sentence has this path'
                : 'Other ways to say it'
          }
        >
          {data ? (
            <>
              The wording was read as <SlottedText text={data.like.path} />. Try another.
            </>
          ) : (
            'Paths that join the same words tend to mean the same. Tag the 40 most similar, and each right one becomes a rule.'
          )}
        </EmptyState>
      )}
    </>
  )
}
