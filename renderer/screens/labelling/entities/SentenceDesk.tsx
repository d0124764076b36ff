import { Check, CircleAlert, EyeOff, FileText, Plus, Search, SkipForward, Sparkles } from 'lucide-react'
import { useState } from 'react'
import { flushSync } from 'react-dom'
import { plural, slice } from '../../../../shared/text.ts'
import type { EntityTypeView } from '../../../../shared/views/teaching.ts'
import { holdKeysUntil, useCommands } from '../../../commands/index.ts'
import { useNavigation } from '../../../navigation.tsx'
import { Button, CommandKey, Kbd, Notice } from '../../../widgets/index.ts'
import { TypeChooser } from '../../entities/types/TypeChooser.tsx'
import { TypeName } from '../../entities/types/TypeName.tsx'
import { digitCommand } from '../commands.ts'
import { useSentenceSession, useSession } from '../SessionProvider.tsx'
import { countPages, drop, findSelectedMention, mark, type Draft } from './draft.ts'
import { DraftText } from './DraftText.tsx'
import type { SentenceState } from './session.ts'
import { useDraftKeys } from './useDraftKeys.ts'
import { PageButton } from '../../common/Citation.tsx'
import './entities.css'

interface SentenceDeskProps {
  readonly state: SentenceState
  readonly shown: NonNullable<SentenceState['shown']>
  readonly types: readonly EntityTypeView[]
}

/** Past this many characters the type is smaller, so that the sentence fits. */
const long = 220

/** One line on where the sentence stands, and on what Enter would do. */
function Standing({ state: { failure }, shown: { sentence, draft, past } }: SentenceDeskProps) {
  const count = draft.mentions.length
  const accept = (
    <Button command="label.accept">{count === 0 ? 'No entity' : `Accept ${plural(count, 'mention')}`}</Button>
  )
  if (failure)
    return (
      <Notice tone="bad" icon={CircleAlert} actions={accept}>
        {failure}
      </Notice>
    )
  if (sentence.checked)
    return (
      <Notice tone="good" icon={Check} actions={accept}>
        {past.length > 0 ? 'Accept the sentence to save your changes.' : 'You have checked this sentence.'}
      </Notice>
    )
  if (sentence.independent)
    return (
      <Notice icon={EyeOff} actions={accept}>
        <strong>Your own judgement.</strong>{' '}
        <span className="muted">
          Mark every mention: press the letter under a word, then the digit of its type.
        </span>
      </Notice>
    )
  if (sentence.blind)
    return (
      <Notice icon={EyeOff} actions={accept}>
        <strong>Test sentence.</strong>{' '}
        <span className="muted">
          Mark every mention. It has no guesses and never teaches, so that the score is honest.
        </span>
      </Notice>
    )
  return (
    <Notice tone="accent" icon={Sparkles} actions={accept}>
      {count === 0
        ? 'Press the letter under a word, then the digit of its type.'
        : 'Mend what is wrong or missing, then accept the sentence.'}
    </Notice>
  )
}

function Selection({ draft }: { draft: Draft }) {
  const { selection, anchor, text } = draft
  if (!selection)
    return (
      <>
        A letter selects a word, and two letters a run of words. <Kbd chord="ArrowLeft" /> goes back a
        sentence.
      </>
    )
  return (
    <>
      <bdi className="truncate sentence-selected">{slice(text, selection)}</bdi>
      {anchor
        ? 'A digit gives it a type; another letter selects up to that word.'
        : 'A digit gives it a type.'}
      <CommandKey command="sentence.endBack" />
      <CommandKey command="sentence.endOn" /> move its end.
    </>
  )
}

/** The sentence, and everything that can be done to it. */
export function SentenceDesk(props: SentenceDeskProps) {
  const { state, shown, types } = props
  const { sentence, draft } = shown
  const session = useSentenceSession()
  const pairs = useSession()
  const { go } = useNavigation()
  const [inContext, setInContext] = useState(true)
  const [isChoosing, setChoosing] = useState(false)
  const edit = (change: (draft: Draft) => Draft) => void session.edit(change)

  /** What follows may be a dialog, a pair or another screen, so the keys after this one wait until it is drawn. */
  const holdKeys = (turn: Promise<void>) => holdKeysUntil(turn.then(() => session.state().failure === null))

  useDraftKeys(types, edit)
  useCommands({
    'label.accept': () => holdKeys(session.accept(() => pairs.open())),
    'label.skip': () => void session.skip(),
    'label.context': () => setInContext((isShown) => !isShown),
    'label.find': () =>
      holdKeys(session.withShown((now) => flushSync(() => setChoosing(now.draft.selection !== null)))),
    'label.document': () =>
      holdKeys(
        session.withShown(({ sentence: { documentId, sentenceId } }) =>
          flushSync(() => go({ screen: 'corpus', tab: 'documents', documentId, sentenceId })),
        ),
      ),
  })

  const selected = findSelectedMention(draft)
  return (
    <div className="desk sentence-desk">
      <section className="sentence" aria-label="Sentence">
        <div className="sentence-tools small">
          <Button variant="ghost" icon={FileText} command="label.document" keyless title="Open the document">
            <span className="truncate">{sentence.documentName}</span>
          </Button>
          <PageButton {...sentence} command="label.page" />
          <span className="grow" />
          {countPages(draft) > 1 && (
            <Button variant="ghost" command="sentence.moreLetters">
              Move the letters on
            </Button>
          )}
          <Button variant="ghost" command="label.context" aria-pressed={inContext}>
            Context
          </Button>
        </div>
        <div key={sentence.sentenceId} className="sentence-body scroll" tabIndex={0}>
          {inContext && (
            <p className="sentence-context" dir="auto">
              {sentence.before}
            </p>
          )}
          <p
            className="sentence-text"
            data-sentence-id={sentence.sentenceId}
            data-long={sentence.text.length > long || undefined}
          >
            <DraftText draft={draft} types={types} onEdit={edit} />
          </p>
          {inContext && (
            <p className="sentence-context" dir="auto">
              {sentence.after}
            </p>
          )}
        </div>
      </section>
      <section className="advice" aria-label="Advice">
        <Standing {...props} />
      </section>
      <section className="type-choices scroll" aria-label="Types">
        {types.map((type) => (
          <button
            key={type.name}
            className="choice"
            tabIndex={-1}
            title={type.guideline || undefined}
            aria-pressed={selected?.type === type.name}
            onClick={() => edit((now) => mark(now, type.name))}
          >
            <span className="choice-key">
              {type.key !== null && <CommandKey command={digitCommand(type.key, false)} />}
            </span>
            <TypeName type={type} />
          </button>
        ))}
        <button
          className="choice"
          tabIndex={-1}
          onClick={() => edit((now) => (now.selection ? drop(now, now.selection) : now))}
        >
          <span className="choice-key">
            <CommandKey command="label.none" />
          </span>
          Not an entity
        </button>
      </section>
      <p className="sentence-hint row small muted" aria-live="polite">
        <Selection draft={draft} />
      </p>
      <div className="desk-footer">
        <Button variant="ghost" command="label.skip">
          Skip
        </Button>
        <Button variant="ghost" command="sentence.dropAll">
          Drop all
        </Button>
        {types.some(({ key }) => key === null) && (
          <Button variant="ghost" icon={Search} command="label.find">
            Find a type
          </Button>
        )}
        <Button variant="ghost" icon={Plus} command="types.add">
          New type
        </Button>
        {state.saved && (
          <p className="desk-saved row grow small muted" aria-live="polite">
            {state.saved.mentions ? <Check /> : <SkipForward />}
            {state.saved.mentions ? `Saved ${plural(state.saved.mentions.length, 'mention')}` : 'Skipped'}
          </p>
        )}
      </div>
      {isChoosing && (
        <TypeChooser
          title="Give the selection a type"
          types={types}
          onChoose={({ name }) => edit((now) => mark(now, name))}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  )
}
