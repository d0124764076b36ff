import type { FactStatus } from '../../../shared/corpus.ts'
import { Badge, type Tone } from '../../widgets/Badge.tsx'

const looks: Readonly<Record<FactStatus, readonly [string, Tone]>> = {
  seed: ['Seed', 'good'],
  accepted: ['Accepted', 'good'],
  pending: ['Pending', 'neutral'],
  rejected: ['Rejected', 'bad'],
}

export function StatusBadge({ status }: { status: FactStatus }) {
  const [label, tone] = looks[status]
  return <Badge tone={tone}>{label}</Badge>
}
