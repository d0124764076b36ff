import { Check } from 'lucide-react'

/** One choice in a `.corpus-chips`. */
export function Chip({ name, pressed, onClick }: { name: string; pressed: boolean; onClick: () => void }) {
  return (
    <button type="button" aria-pressed={pressed} onClick={onClick}>
      {pressed && <Check />}
      <span className="truncate">{name}</span>
    </button>
  )
}
