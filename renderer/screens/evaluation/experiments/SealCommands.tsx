import { useState } from 'react'
import type { SealView } from '../../../../shared/views/seal.ts'
import { useApiAction } from '../../../api/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Confirm } from '../../../widgets/Confirm.tsx'
import { Segmented, useToasts } from '../../../widgets/index.ts'
import { useJob } from '../../corpus/jobs.tsx'
import { SealScoreDialog } from './SealScoreDialog.tsx'

const shares = [0.25, 0.5, 0.75, 1]

interface SealCommandsProps {
  readonly seal: SealView
  readonly runId: number | undefined
  /** Called when the seal is about to change, so that it can be brought into view. */
  readonly onUse: () => void
}

/** Sealing, scoring and opening. None can be undone, so each asks first. */
export function SealCommands({ seal, runId, onUse }: SealCommandsProps) {
  const [asking, setAsking] = useState<'set' | 'score' | 'open'>()
  const [chosen, setChosen] = useState(0.5)
  const set = useApiAction('seal.set')
  const score = useApiAction('seal.score')
  const open = useApiAction('seal.open')
  const toasts = useToasts()
  const { job } = useJob('train')

  const ask = (what: typeof asking) => () => {
    onUse()
    setAsking(what)
  }
  useCommand('seal.set', ask('set'), seal.share < 1 && !set.isPending)
  useCommand('seal.score', ask('score'), seal.share > 0 && !job)
  useCommand('seal.open', ask('open'), seal.share > 0)

  function sealShare(share: number) {
    toasts.show('Sealing…')
    set.mutate({ share }, { onSuccess: () => toasts.show(`Sealed ${100 * share}% of the test split`) })
  }
  const onClose = () => setAsking(undefined)
  const larger = shares.filter((share) => share > seal.share)
  const share = larger.find((each) => each >= chosen) ?? 1
  switch (asking) {
    case undefined:
      return null
    case 'set':
      return (
        <Confirm
          title="Seal a part of the test split"
          verb="Seal"
          onConfirm={() => sealShare(share)}
          onClose={onClose}
        >
          <p>
            This share of the test passages, drawn at random, is left out of every other score. The Label
            queue still brings you their pairs, with no suggestion. Undo cannot take this back.
          </p>
          <Segmented
            label="Share to seal"
            value={String(share)}
            options={larger.map((each) => ({ value: String(each), label: `${100 * each}%` }))}
            onChange={(value) => setChosen(Number(value))}
          />
        </Confirm>
      )
    case 'score':
      return <SealScoreDialog seal={seal} runId={runId} onScore={score.mutate} onClose={onClose} />
    case 'open':
      return (
        <Confirm
          title="Open the seal?"
          verb="Open"
          variant="danger"
          onConfirm={() => open.mutate({})}
          onClose={onClose}
        >
          <p>
            Its pairs join the ordinary test scores, errors and all. You can seal them again, but the opening
            stays on record.
          </p>
        </Confirm>
      )
  }
}
