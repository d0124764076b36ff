import { Fragment } from 'react'
import { verdictKey, type Relation, type Verdict } from '../../../shared/relations.ts'
import type { Excerpt } from '../../../shared/views/labelling.ts'
import { Reading } from '../../widgets/index.ts'

interface VerdictsProps {
  readonly verdicts: readonly Verdict[]
  readonly pair: Excerpt
  readonly relations: readonly Relation[]
}

/** What was said of a pair, in words. */
export function Verdicts({ verdicts, pair, relations }: VerdictsProps) {
  return verdicts.map((verdict, index) => (
    <Fragment key={verdictKey(verdict)}>
      {index > 0 && '; '}
      {verdict.relation === null ? (
        'no relation'
      ) : (
        <Reading
          relation={
            relations.find(({ name }) => name === verdict.relation) ?? { name: verdict.relation, reading: '' }
          }
          first={pair.first.text}
          second={pair.second.text}
          reversed={verdict.reversed}
        />
      )}
    </Fragment>
  ))
}
