import { Dices, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { describeAudit, describeDrift, type Audit, type PatternView } from '../../../shared/views/facts.ts'
import { useApiAction } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Button, Notice, Segmented } from '../../widgets/index.ts'
import { PatternText } from './PatternText.tsx'

const sizes = ['30', '100', '300'].map((size) => ({ value: size, label: size }))

export function AuditStrip({
  relation,
  audit,
  pending,
}: {
  relation: string
  audit: Audit | null
  pending: number
}) {
  const [size, setSize] = useState('30')
  const { mutate } = useApiAction('facts.audit')
  useCommand('facts.drawAudit', () => mutate({ relation, size: Number(size), seed: Date.now() }), pending > 0)
  return (
    <div className="facts-round" role="status" aria-label="Audit">
      <Notice
        icon={Dices}
        actions={
          <>
            <Segmented label="Size of a new sample" value={size} options={sizes} onChange={setSize} />
            <Button command="facts.drawAudit" disabled={pending === 0}>
              New sample
            </Button>
          </>
        }
      >
        {audit ? describeAudit(audit) : 'No sample has been drawn.'}
      </Notice>
    </div>
  )
}

interface DriftWarningProps {
  readonly patterns: readonly PatternView[]
  readonly onFilter: (patternId: number) => void
}

/** Of the drifting pattern that has the most facts pending. */
export function DriftWarning({ patterns, onFilter }: DriftWarningProps) {
  const pattern = patterns.find(({ drift }) => drift)
  useCommand('facts.drifting', () => pattern && onFilter(pattern.id), pattern !== undefined)
  return (
    pattern?.drift && (
      <div className="facts-round" role="status" aria-label="Drift">
        <Notice
          tone="warn"
          icon={TriangleAlert}
          actions={<Button command="facts.drifting">Show its {pattern.pending} pending</Button>}
        >
          <PatternText definition={pattern.definition} /> drifts: {describeDrift(pattern.drift)}.
        </Notice>
      </div>
    )
  )
}
