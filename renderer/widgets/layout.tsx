import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Tone } from './Badge.tsx'
import './layout.css'

interface Titled {
  readonly title: string
  /** Controls at the far end of the heading. */
  readonly actions?: ReactNode
  readonly children?: ReactNode
}

/** The top bar of a `.screen`. Its children follow the title. */
export function ScreenHeader({ title, actions, children }: Titled) {
  return (
    <header className="screen-header">
      <h1>{title}</h1>
      <div className="row grow">{children}</div>
      <div className="row">{actions}</div>
    </header>
  )
}

/** A titled section. `boxed` makes it a card. */
export function Panel({ title, actions, boxed, children }: Titled & { boxed?: boolean }) {
  return (
    <section className="panel" data-boxed={boxed || undefined} aria-label={title}>
      <div className="panel-header row">
        <h2 className="grow">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  )
}

/** Fills an empty place: the children say what to do next, and `actions` are the buttons for it. */
export function EmptyState({ icon: Icon, title, actions, children }: Titled & { icon: LucideIcon }) {
  return (
    <div className="empty-state">
      <Icon />
      <h2>{title}</h2>
      <p>{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  )
}

/** A message that stays in place. */
export function Notice({
  tone = 'neutral',
  icon: Icon,
  actions,
  children,
}: Omit<Titled, 'title'> & { tone?: Tone; icon?: LucideIcon }) {
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      {Icon && <Icon />}
      <div className="grow">{children}</div>
      {actions}
    </div>
  )
}
