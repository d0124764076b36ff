import { Search, Send } from 'lucide-react'
import { useState } from 'react'
import type { Relation } from '../../../shared/relations.ts'
import {
  otherRole,
  nothingNew,
  type ScoredPair,
  type TermFit,
  type TermRef,
} from '../../../shared/views/terms.ts'
import { useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useRow } from '../../commands/useRow.ts'
import { FigureTable, RowName } from '../../widgets/FigureTable.tsx'
import { Badge, Button, Checkbox, CommandKey } from '../../widgets/index.ts'
import { MapPane } from './MapPane.tsx'
import { Neighbours } from './Neighbours.tsx'
import { Question, TermPicker, type Named } from './TermPicker.tsx'
import { useProposing } from './useProposing.ts'

const answersShown = 30
const tones = { seed: 'good', accepted: 'good', pending: 'neutral', rejected: 'bad' } as const

const getRef = ({ id, role }: TermRef): TermRef => ({ id, role })

const partnerIn = (pair: ScoredPair, { role }: TermRef): Named =>
  role === 'head'
    ? { id: pair.tailId, name: pair.tail, role: otherRole(role) }
    : { id: pair.headId, name: pair.head, role: otherRole(role) }

/** The map, and beside it one term's likeliest partners and its neighbours. */
export function Explore({ relation, fit }: { relation: Relation; fit: TermFit }) {
  const [chosen, choose] = useState<Named>()
  const [onlyNew, setOnlyNew] = useState(false)
  const [picking, setPicking] = useState(false)
  const commonest = useApiQuery('terms.search', {
    query: '',
    role: relation.symmetric ? 'head' : 'tail',
    limit: 1,
  }).data?.[0]
  const term = chosen ?? commonest
  const asked = useApiQuery(
    onlyNew ? 'terms.best' : 'terms.ask',
    term ? { about: getRef(term), limit: answersShown } : null,
    {
      quiet: true,
    },
  )
  const answers = asked.data ?? []
  const { selected, ...selection } = useRow(answers, 'terms.previous', 'terms.next')
  const fresh = answers.filter(({ status }) => status === null).length
  const canSend = useProposing(relation.name, asked.isFetching ? 0 : fresh, term && getRef(term))

  function ask(next: Named) {
    choose(next)
    selection.select(0)
  }
  useCommands({
    'terms.ask': () => setPicking(true),
    'terms.onlyNew': () => setOnlyNew(!onlyNew),
    'terms.open': () => term && selected && ask(partnerIn(selected, term)),
  })
  if (!term) return null

  return (
    <div className="term-explore panes">
      <MapPane
        fit={fit}
        symmetric={relation.symmetric}
        term={term}
        partners={answers.map((pair) => ({ ...partnerIn(pair, term), isNew: pair.status === null }))}
        marked={selected && partnerIn(selected, term)}
        onChoose={ask}
      />
      <section aria-label="Question">
        <header className="row">
          <h2 className="grow">
            <Question relation={relation} term={term} />
          </h2>
          <Button icon={Search} command="terms.ask">
            Ask
          </Button>
        </header>
        {asked.error && <p role="alert">{asked.error.message}</p>}
        {asked.data?.length === 0 && <p className="muted">{nothingNew}</p>}
        <FigureTable
          label="Answers"
          className="term-list"
          columns={['Answer', 'Fact', 'Rank']}
          rows={answers}
          selection={selection}
          onOpen={(pair) => ask(partnerIn(pair, term))}
        >
          {(pair) => (
            <>
              <RowName title={partnerIn(pair, term).name} />
              <td>
                <Badge tone={pair.status ? tones[pair.status] : 'accent'}>{pair.status ?? 'new'}</Badge>
              </td>
              <td>{answers.indexOf(pair) + 1}</td>
            </>
          )}
        </FigureTable>
        <div className="term-footer row">
          <Checkbox label="Only new" checked={onlyNew} onChange={setOnlyNew} />
          <CommandKey command="terms.onlyNew" />
          <span className="grow" />
          <Button icon={Send} command="terms.propose" disabled={!canSend}>
            Send {fresh} new to Facts
          </Button>
        </div>
        <Neighbours term={getRef(term)} onChoose={ask} />
      </section>
      {picking && <TermPicker relation={relation} onChoose={ask} onClose={() => setPicking(false)} />}
    </div>
  )
}
