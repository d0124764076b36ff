import { Check, Search, Sparkles } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { noRelation, type Relation, type RelationClass } from '../../../shared/relations.ts'
import type { PairView } from '../../../shared/views/labelling.ts'
import { isDialogOpen, isInField, isRepeatedClick } from '../../commands/focus.ts'
import { useCommand } from '../../commands/index.ts'
import { CommandKey, Kbd, Reading } from '../../widgets/index.ts'
import { fits, includes, classForChoice } from './choices.ts'
import { digitCommand } from './commands.ts'
import { findChoices } from './finding.ts'
import { useSession } from './SessionProvider.tsx'
import './relation-list.css'

interface RelationListProps {
  readonly pair: PairView
  readonly relations: readonly Relation[]
  readonly suggested: RelationClass | undefined
  readonly onConsider: (name: string | undefined) => void
}

/** The search field, which takes the focus from any letter that no command has claimed, and so that letter too. */
function useFinderField() {
  const field = useRef<HTMLInputElement>(null)
  useCommand('label.find', () => field.current?.focus())
  useEffect(() => {
    function press(event: globalThis.KeyboardEvent) {
      const taken =
        event.defaultPrevented || event.ctrlKey || event.metaKey || isInField(event) || isDialogOpen()
      if (!taken && /^\p{L}$/u.test(event.key)) field.current?.focus()
    }
    window.addEventListener('keydown', press)
    return () => window.removeEventListener('keydown', press)
  }, [])
  return field
}

const reveal = (row: HTMLElement | null) => row?.scrollIntoView({ block: 'nearest' })

/** Every relation as a sentence about the pair, in both directions, with a field to find one by typing. */
export function RelationList({ pair, relations, suggested, onConsider }: RelationListProps) {
  const session = useSession()
  const field = useFinderField()
  const [search, setSearch] = useState<{ query: string; index: number } | null>(null)
  const list = useRef<HTMLUListElement>(null)
  const found = findChoices(relations, search?.query ?? '')
  const active = search ? found[search.index] : undefined
  useEffect(() => onConsider(active?.name), [onConsider, active?.name])

  function choose(relation: Relation | null, opposite: boolean) {
    field.current?.blur()
    void (relation ? session.choose(relation, opposite) : session.chooseNone())
  }

  function steer(event: KeyboardEvent) {
    if (!search || event.nativeEvent.isComposing) return
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key]
    if (step !== undefined) setSearch({ ...search, index: (search.index + step) % found.length || 0 })
    else if (event.key === 'Escape') field.current?.blur()
    else if (event.key === 'Enter' && active !== undefined) choose(active, event.shiftKey)
    else return
    event.preventDefault()
  }

  const getSign = (relationClass: RelationClass): ReactNode => {
    if (includes(pair.mine, relationClass)) return <Check aria-label="Your label" />
    return suggested && includes([suggested], relationClass) && <Sparkles aria-label="Suggested" />
  }

  function choice(relation: Relation, opposite: boolean) {
    const relationClass = classForChoice(relation, pair, opposite)
    const fitting = fits(relation, pair, relationClass.reversed)
    return (
      <button
        className="choice"
        tabIndex={-1}
        data-unfit={!fitting || undefined}
        aria-pressed={includes(pair.mine, relationClass)}
        title={fitting ? relation.name : `${relation.name}: the entities’ types do not fit`}
        onClick={() => choose(relation, opposite)}
      >
        <span className="choice-key">
          {relation === active && <Kbd chord={opposite ? 'Shift+Enter' : 'Enter'} />}
          {!search && relation.key !== null && <CommandKey command={digitCommand(relation.key, opposite)} />}
        </span>
        <Reading
          relation={relation}
          first={pair.entities?.first ?? pair.first.text}
          second={pair.entities?.second ?? pair.second.text}
          reversed={relationClass.reversed}
        />
        {getSign(relationClass)}
      </button>
    )
  }

  const noneChoice = (
    <button
      className="choice"
      tabIndex={-1}
      aria-pressed={includes(pair.mine, noRelation)}
      onClick={() => choose(null, false)}
    >
      <span className="choice-key">
        {active === null && <Kbd chord="Enter" />}
        {!search && <CommandKey command="label.none" />}
      </span>
      No relation
      {getSign(noRelation)}
    </button>
  )

  return (
    <section
      className="relations"
      aria-label="Relations"
      data-short={relations.length <= 5 || undefined}
      data-searching={search ? '' : undefined}
    >
      <label className="finder row">
        <Search />
        <input
          ref={field}
          className="grow"
          aria-label="Find a relation"
          placeholder="Type to find a relation"
          spellCheck={false}
          value={search?.query ?? ''}
          onFocus={() => setSearch({ query: '', index: 0 })}
          onBlur={() => {
            setSearch(null)
            list.current?.scrollTo({ top: 0 })
          }}
          onChange={({ target }) => setSearch({ query: target.value, index: 0 })}
          onKeyDown={steer}
        />
        {search && <Kbd chord="Escape" />}
      </label>
      {/* A press must not end the search, or the row would move from under the pointer. */}
      <ul
        ref={list}
        className="scroll"
        tabIndex={0}
        onMouseDown={(event) => event.preventDefault()}
        onClickCapture={(event) => {
          if (isRepeatedClick(event)) event.stopPropagation()
        }}
        onMouseLeave={() => onConsider(active?.name)}
      >
        {!search && <li>{noneChoice}</li>}
        {found.map((relation) => (
          <li
            key={relation?.name ?? ''}
            ref={relation === active ? reveal : undefined}
            aria-current={relation === active || undefined}
            // A pointer that was left here must not hide the other guidelines.
            onMouseMove={() => onConsider(relation?.name)}
          >
            {relation ? choice(relation, false) : noneChoice}
            {relation && !relation.symmetric && choice(relation, true)}
          </li>
        ))}
        {found.length === 0 && <li className="relations-none muted">No relation has that name.</li>}
      </ul>
    </section>
  )
}
