import type { KeyboardEvent, ReactNode } from 'react'
import { isRepeatedClick } from '../../commands/focus.ts'
import { toChord } from '../../commands/keys.ts'
import { Button, Dialog, Kbd } from '../../widgets/index.ts'
import type { Review } from './useReview.ts'

interface Answer {
  readonly chord: string
  readonly label: string
  readonly run: () => void
}

interface ReviewDialogProps<Item> {
  readonly title: string
  readonly description: string
  /** What it says when no item is left. */
  readonly ending: string
  readonly review: Review<Item>
  /** They get a button each, the main one last. */
  readonly answers: readonly Answer[]
  /** Further keys, by chord. */
  readonly keys?: Readonly<Record<string, () => void>>
  readonly onClose: () => void
  readonly children: ReactNode
}

/** A dialog in which open items are answered one at a time, by key. */
export function ReviewDialog<Item>({
  ending,
  review,
  answers,
  keys,
  children,
  ...dialog
}: ReviewDialogProps<Item>) {
  const { item, index, count, message, hasFailed } = review
  const shown = [{ chord: 'Space', label: 'Later', run: () => review.step(1) }, ...answers]
  const chords: Partial<Record<string, () => void>> = {
    ArrowLeft: () => review.step(-1),
    ArrowRight: () => review.step(1),
    'Mod+KeyZ': () => review.travel('undo'),
    'Mod+Shift+KeyZ': () => review.travel('redo'),
    ...Object.fromEntries(shown.map(({ chord, run }) => [chord, run])),
    ...keys,
  }
  function press(event: KeyboardEvent) {
    const run = chords[toChord(event)]
    if (!run) return
    event.preventDefault()
    event.stopPropagation()
    if (!event.repeat) run()
  }

  return (
    <Dialog
      {...dialog}
      size="large"
      footer={
        item === null ? (
          <Button variant="primary" onClick={dialog.onClose}>
            Done <Kbd chord="Escape" />
          </Button>
        ) : (
          <>
            <span className="grow small muted numeric">{item && `${index + 1} of ${count}`}</span>
            {shown.map(({ chord, label, run }, position) => (
              <Button
                key={chord}
                variant={position === shown.length - 1 ? 'primary' : 'plain'}
                onMouseDown={(event) => event.preventDefault()}
                onClick={(event) => isRepeatedClick(event) || run()}
              >
                {label} <Kbd chord={chord} />
              </Button>
            ))}
          </>
        )
      }
    >
      <div className="review-item" role="group" aria-label="Under review" tabIndex={0} onKeyDown={press}>
        {item === null ? <p className="muted">{ending}</p> : children}
      </div>
      <p className="review-message small muted" role={hasFailed ? 'alert' : 'status'}>
        {message}
      </p>
    </Dialog>
  )
}
