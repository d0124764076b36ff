/** Asks for confirmation before a rejection withdraws other facts or patterns, and lists them. */
import { createContext, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import type { Relation } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import {
  describeWithdrawal,
  type Listed,
  type NamePair,
  type Reach,
  type Withdrawal,
} from '../../../shared/views/facts.ts'
import { holdKeysUntil, useRunCommand } from '../../commands/index.ts'
import { useProvided } from '../../context.ts'
import { Button, Checkbox, Dialog, Panel, Reading, useToasts } from '../../widgets/index.ts'
import { PatternText } from './PatternText.tsx'

/** Saves a review through `give`, asking first if it would withdraw anything. The result says whether it was saved. */
export type Withdraw = <Result extends Withdrawal>(
  title: string,
  give: (reach: Reach) => Promise<Result>,
) => Promise<Result>

interface Question {
  readonly title: string
  readonly preview: Withdrawal
  readonly answer: (reach: Reach | undefined) => void
}

const WithdrawContext = createContext<Withdraw | null>(null)

export const useWithdraw = () => useProvided(WithdrawContext)

interface ListProps<Item> {
  readonly noun: string
  readonly list: Listed<Item>
  readonly show: (item: Item) => ReactNode
}

function List<Item>({ noun, list: { count, first }, show }: ListProps<Item>) {
  return (
    count > 0 && (
      <Panel title={plural(count, noun)}>
        <ul className="withdrawn scroll" tabIndex={0}>
          {first.map((item, index) => (
            <li key={index}>{show(item)}</li>
          ))}
          {count > first.length && <li className="muted">and {count - first.length} more</li>}
        </ul>
      </Panel>
    )
  )
}

function WithdrawalDialog({ relation, title, preview, answer }: Question & { relation: Relation }) {
  const [whole, setWhole] = useState(false)
  const gone = describeWithdrawal(preview, whole)
  const fact = ({ head, tail }: NamePair) => <Reading relation={relation} first={head} second={tail} />
  return (
    <Dialog
      title={`${title}?`}
      description={`This withdraws ${gone ? `${gone}, which nothing else supports` : 'nothing that you have not accepted'}. One undo restores everything.`}
      size="medium"
      onClose={() => answer(undefined)}
      onSubmit={() => answer(whole ? 'whole' : 'unreviewed')}
      footer={
        <>
          <Button onClick={() => answer(undefined)}>Cancel</Button>
          <Button type="submit" variant="primary" autoFocus>
            {title}
          </Button>
        </>
      }
    >
      <List
        noun="pattern"
        list={preview.patterns}
        show={(definition) => <PatternText pattern={definition.pattern} definition={definition} />}
      />
      <List noun="pending fact" list={preview.pending} show={fact} />
      <List noun="accepted fact" list={preview.accepted} show={fact} />
      {preview.accepted.count > 0 && (
        <Checkbox
          label="Withdraw the accepted facts too, with what rests on them"
          checked={whole}
          onChange={setWhole}
        />
      )}
    </Dialog>
  )
}

export function WithdrawProvider({ relation, children }: { relation: Relation; children: ReactNode }) {
  const toasts = useToasts()
  const run = useRunCommand()
  // Quick keys may raise a second question before the first is answered.
  const [questions, setQuestions] = useState<readonly Question[]>([])
  const [question] = questions

  const withConfirmation: Withdraw = async (title, give) => {
    const { promise, resolve: answer } = Promise.withResolvers<Reach | undefined>()
    const asking = give('ask').then((preview) => {
      if (!preview.done) flushSync(() => setQuestions((waiting) => [...waiting, { title, preview, answer }]))
      return preview
    })
    // Keys typed ahead may be meant for the question, and would otherwise review the next fact unseen.
    holdKeysUntil(asking.then(() => true))
    const preview = await asking
    if (preview.done) return preview
    const reach = await promise
    setQuestions((waiting) => waiting.filter((each) => each.answer !== answer))
    if (!reach) return preview
    const result = await give(reach)
    const gone = describeWithdrawal(result, reach === 'whole')
    if (gone) toasts.show(`Withdrew ${gone}.`, { label: 'Undo', run: () => run('history.undo') })
    return result
  }

  return (
    <WithdrawContext value={withConfirmation}>
      {children}
      {question && <WithdrawalDialog key={questions.length} relation={relation} {...question} />}
    </WithdrawContext>
  )
}
