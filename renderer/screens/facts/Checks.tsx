import { Dices, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import {
  describeAudit,
  describeDrift,
  type AuditedFacts,
  type Checks,
  type PatternView,
} from '../../../shared/views/facts.ts'
import { useApiAction } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Button, Notice, Segmented } from '../../widgets/index.ts'
import { PatternText } from './PatternText.tsx'

const sizes = ['30', '100', '300'].map((size) => ({ value: size, label: size }))

const populations = [
  { value: 'pending', label: 'Pending' },
  { value: 'bulk', label: 'Accepted in bulk' },
] as const

interface AuditStripProps {
  readonly relation: string
  readonly checks: Checks
  readonly pending: number
  readonly of: AuditedFacts
  readonly onChoose: (of: AuditedFacts) => void
}

export function AuditStrip({ relation, checks, pending, of, onChoose }: AuditStripProps) {
  const [size, setSize] = useState('30')
  const { mutate } = useApiAction('facts.audit')
  const [audit, population] =
    of === 'bulk' ? [checks.bulkAudit, checks.acceptedInBulk] : [checks.audit, pending]
  useCommand(
    'facts.drawAudit',
    () => mutate({ relation, of, size: Number(size), seed: Date.now() }),
    population > 0,
  )
  return (
    <div className="facts-round" role="status" aria-label="Audit">
      <Notice
        icon={Dices}
        actions={
          <>
            {(checks.acceptedInBulk > 0 || checks.bulkAudit !== null || of === 'bulk') && (
              <Segmented label="Facts to audit" value={of} options={populations} onChange={onChoose} />
            )}
            <Segmented label="Size of a new sample" value={size} options={sizes} onChange={setSize} />
            <Button command="facts.drawAudit" disabled={population === 0}>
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

/** Warns of the drifting pattern that has the most pending facts. */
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
          <PatternText {...pattern} /> drifts: {describeDrift(pattern.drift)}.
        </Notice>
      </div>
    )
  )
}
