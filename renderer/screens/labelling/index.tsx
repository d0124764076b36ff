import { ChevronDown, ChevronLeft, ChevronRight, CircleAlert } from 'lucide-react'
import { useEffect, useEffectEvent, useState } from 'react'
import type { Queue } from '../../../shared/views/labelling.ts'
import { useApiQuery, useAppEvent, useRelations } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { Button, IconButton, Notice, ScreenHeader, Tabs } from '../../widgets/index.ts'
import { Desk } from './Desk.tsx'
import { EntitiesQueue, SentenceArrows } from './entities/EntitiesQueue.tsx'
import { NothingToLabel } from './NothingToLabel.tsx'
import { QueueDialog } from './QueueDialog.tsx'
import { QueueProgress, useQueueTitle } from './QueueProgress.tsx'
import { SampleDialog } from './SampleDialog.tsx'
import { useSession, useSessionState } from './SessionProvider.tsx'
import { Sidebar } from './Sidebar.tsx'
import './label.css'

const tabs = [
  { value: 'entities', label: 'Entities' },
  { value: 'smart', label: 'Pairs' },
] as const

export function LabelScreen() {
  const place = usePlace('label')
  const session = useSession()
  const state = useSessionState()
  const relations = useRelations()
  const queueTitle = useQueueTitle()
  const { go } = useNavigation()
  const [dialog, setDialog] = useState<'queue' | 'sample'>()
  const [considered, setConsidered] = useState<string>()

  useEffect(() => void session.open(place), [session, place])
  // A change to the project may mean that it has closed, so that one waits until the project has been read again.
  const projectReadAt = useApiQuery('project.current', {}).dataUpdatedAt
  function refresh() {
    // A sentence that is being checked must not give way to a pair.
    if (session.state().queue.kind !== 'entities' || session.state().pair) void session.open()
  }
  const refreshProject = useEffectEvent(refresh)
  useEffect(() => refreshProject(), [projectReadAt])
  useAppEvent((event) => {
    if (event.kind !== 'changed' || event.topics.includes('project')) return
    if (event.topics.includes('corpus') || event.topics.includes('preferences')) refresh()
  })

  const { pair, queue, trail, failure } = state
  const isEntities = queue.kind === 'entities'
  const showsSentence = isEntities && pair === null
  const share = useApiQuery('shares.own', {}).data
  // A share of sentences has no other queue.
  const isAstray = Boolean(share?.sentences) && !isEntities
  useEffect(() => {
    if (isAstray) void session.open({ queue: { kind: 'entities' } })
  }, [session, isAstray])
  const close = () => setDialog(undefined)
  function turnTo(queue: Queue) {
    go({ screen: 'label', queue })
    close()
  }
  useCommands({
    'label.queue': () => setDialog('queue'),
    'label.smart': () => turnTo({ kind: 'smart' }),
    'label.drawSample': () => setDialog('sample'),
    'label.switch': () => turnTo({ kind: isEntities ? 'smart' : 'entities' }),
  })
  useCommands(
    { 'label.back': () => void session.back(), 'label.forward': () => void session.forward() },
    !showsSentence,
  )

  return (
    <div className="screen">
      <ScreenHeader
        title="Label"
        actions={
          showsSentence ? (
            <SentenceArrows />
          ) : (
            <>
              {trail && <span className="muted small numeric">{trail.index + 1} back</span>}
              <IconButton icon={ChevronLeft} label="Previous pair" command="label.back" />
              <IconButton
                icon={ChevronRight}
                label="Next pair"
                command="label.forward"
                disabled={!trail && !pair?.mine.length}
              />
            </>
          )
        }
      >
        {!share && (
          <Tabs
            label="What to label"
            value={isEntities ? 'entities' : 'smart'}
            tabs={tabs}
            onChange={(kind) => turnTo({ kind })}
          />
        )}
        {!isEntities && (
          <Button command="label.queue" keyless aria-label={`Queue: ${queueTitle(queue)}`}>
            <span className="queue-title truncate">{queueTitle(queue)}</span>
            <ChevronDown />
          </Button>
        )}
        <QueueProgress queue={queue} left={state.left} />
      </ScreenHeader>
      {showsSentence && <EntitiesQueue />}
      {relations &&
        !showsSentence &&
        (pair && relations.length > 0 ? (
          <div className="label-layout">
            <Desk state={state} pair={pair} relations={relations} onConsider={setConsidered} />
            <Sidebar considered={considered} />
          </div>
        ) : failure ? (
          <Notice
            tone="bad"
            icon={CircleAlert}
            actions={<Button onClick={() => void session.open()}>Try again</Button>}
          >
            {failure}
          </Notice>
        ) : (
          pair !== undefined && <NothingToLabel queue={queue} hasRelations={relations.length > 0} />
        ))}
      {dialog === 'queue' && <QueueDialog current={queue} onChoose={turnTo} onClose={close} />}
      {dialog === 'sample' && (
        <SampleDialog onDrawn={(name) => turnTo({ kind: 'sample', name })} onClose={close} />
      )}
    </div>
  )
}
