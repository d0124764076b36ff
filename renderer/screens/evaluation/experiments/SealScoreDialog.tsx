import { TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../../shared/text.ts'
import { titleOfRun } from '../../../../shared/views/scores.ts'
import type { SealView } from '../../../../shared/views/seal.ts'
import { useApiQuery } from '../../../api/index.ts'
import { Confirm } from '../../../widgets/Confirm.tsx'
import { Field, Notice, Select } from '../../../widgets/index.ts'

interface SealScoreDialogProps {
  readonly seal: SealView
  /** The run that is offered first. Left out for the live model. */
  readonly runId: number | undefined
  readonly onScore: (request: { runId?: number; againstId?: number; allowMissing: boolean }) => void
  readonly onClose: () => void
}

/** Chooses what one use of the seal scores, and says beforehand which answers an outside run lacks. */
export function SealScoreDialog({ seal, runId: offered, onScore, onClose }: SealScoreDialogProps) {
  const runs = useApiQuery('runs.list', {}).data ?? []
  // The live model learns from labelled pairs, so where runs are scored by document it may have nothing to be scored on.
  const first = offered ?? runs.find(({ byDocument }) => byDocument)?.id
  const [chosen, setChosen] = useState<{ runId: number | undefined }>()
  const runId = chosen ? chosen.runId : first
  const [otherId, setOtherId] = useState<number>()
  const againstId = otherId === runId ? undefined : otherId
  const runIds = [runId, againstId].filter((id) => id !== undefined)
  const lacking = useApiQuery('seal.lacking', { runIds }).data ?? []

  const choose = (
    label: string,
    none: string,
    value: number | undefined,
    onChange: (id?: number) => void,
    except?: number,
  ) => (
    <Field label={label}>
      <Select
        value={String(value ?? '')}
        options={[
          { value: '', label: none },
          ...runs
            .filter(({ id }) => id !== except)
            .map((run) => ({ value: String(run.id), label: titleOfRun(run) })),
        ]}
        onChange={(id) => onChange(id ? Number(id) : undefined)}
      />
    </Field>
  )
  return (
    <Confirm
      title="Score the sealed split?"
      verb={lacking.length > 0 ? 'Score anyway' : 'Score'}
      disabled={lacking.some(({ canScore }) => !canScore)}
      onConfirm={() => onScore({ runId, againstId, allowMissing: lacking.length > 0 })}
      onClose={onClose}
    >
      <p>
        This is use {seal.uses + 1} of its {plural(seal.pairs, 'pair')}, whether you score one run or test
        two. It stays on record, and reports list it: the more models you try here, the less the best score
        means.
      </p>
      {choose('Run to score', 'Live model', runId, (id) => setChosen({ runId: id }))}
      {runs.length > 0 && choose('Test it against', 'No other run', againstId, setOtherId, runId)}
      {lacking.map(({ message, canScore }) => (
        <Notice key={message} tone={canScore ? 'warn' : 'bad'} icon={TriangleAlert}>
          {message}
        </Notice>
      ))}
    </Confirm>
  )
}
