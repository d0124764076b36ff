import { Badge } from '../../widgets/index.ts'

/** Stands where a sealed sentence's labels would. */
export function SealedBadge() {
  return <Badge>Sealed: labels hidden</Badge>
}
