import './ProgressBar.css'

/** With no `fraction`, it shows only that work is going on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }) {
  return <progress className="progress" aria-label={label} value={fraction} />
}
