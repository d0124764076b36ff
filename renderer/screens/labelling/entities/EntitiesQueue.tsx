import { ChevronLeft, ChevronRight, CircleAlert, CircleCheck, Hourglass } from 'lucide-react'
import { useEffect } from 'react'
import { useApiQuery, useAppEvent } from '../../../api/index.ts'
import { useCommands } from '../../../commands/index.ts'
import { Button, EmptyState, IconButton, Notice } from '../../../widgets/index.ts'
import { NoTypes } from '../../entities/types/NoTypes.tsx'
import { useOwnTypes } from '../../entities/types/useOwnTypes.ts'
import { NoText } from '../NothingToLabel.tsx'
import { useSentenceSession, useSentenceState } from '../SessionProvider.tsx'
import { EndOfShare } from '../SharePanel.tsx'
import { moveSelection } from './draft.ts'
import { SentenceDesk } from './SentenceDesk.tsx'
import { TeachingSidebar } from './TeachingSidebar.tsx'

function NothingToCheck() {
  const corpus = useApiQuery('corpus.summary', {}).data
  const counts = useApiQuery('checks.counts', {}).data
  const share = useApiQuery('shares.own', {}).data
  if (!corpus || !counts) return null
  const unskip = counts.skipped > 0 && <Button command="sentence.unskip">Ask the skipped ones again</Button>
  if (share?.sentences) return <EndOfShare share={share}>{unskip}</EndOfShare>
  if (corpus.sentences === 0) return <NoText />
  if (corpus.unanalysed > 0)
    return (
      <EmptyState icon={Hourglass} title="Reading the corpus">
        Sentences appear here as soon as they have been analysed.
      </EmptyState>
    )
  return (
    <EmptyState
      icon={CircleCheck}
      title="No sentence is left to check"
      actions={
        <>
          <Button variant="primary" command="label.smart">
            Label pairs
          </Button>
          {unskip}
        </>
      }
    >
      Every sentence has been checked, skipped or handed out, or came with its mentions. Import bare text to
      check more.
    </EmptyState>
  )
}

export function SentenceArrows() {
  const session = useSentenceSession()
  const { trail } = useSentenceState()
  return (
    <>
      {trail && <span className="muted small numeric">{trail.index + 1} back</span>}
      <IconButton
        icon={ChevronLeft}
        label="Previous sentence"
        command="label.back"
        onClick={() => void session.back()}
      />
      <IconButton
        icon={ChevronRight}
        label="Next sentence"
        command="label.forward"
        disabled={!trail}
        onClick={() => void session.forward()}
      />
    </>
  )
}

/** The Label screen's queue of sentences whose mentions are to be checked. */
export function EntitiesQueue() {
  const session = useSentenceSession()
  const state = useSentenceState()
  const types = useOwnTypes()
  const hasTypes = types !== undefined && types.length > 0

  useEffect(() => {
    if (hasTypes) void session.refresh()
  }, [session, hasTypes])
  useAppEvent((event) => {
    if (event.kind !== 'changed' || event.topics.includes('project') || !hasTypes) return
    if (event.topics.includes('schema') || (event.topics.includes('corpus') && !state.shown))
      void session.refresh()
  })
  useCommands({
    'label.back': () => void session.steer(-1, (draft) => moveSelection(draft, -1)),
    'label.forward': () => void session.steer(1, (draft) => moveSelection(draft, 1)),
  })

  if (!types) return null
  if (!hasTypes) return <NoTypes />
  if (state.shown === undefined)
    return (
      state.failure && (
        <Notice
          tone="bad"
          icon={CircleAlert}
          actions={<Button onClick={() => void session.refresh()}>Try again</Button>}
        >
          {state.failure}
        </Notice>
      )
    )
  return (
    <div className="label-layout">
      {state.shown ? <SentenceDesk state={state} shown={state.shown} types={types} /> : <NothingToCheck />}
      <TeachingSidebar />
    </div>
  )
}
