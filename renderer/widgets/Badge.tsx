import type { ComponentProps } from 'react'
import './Badge.css'

export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad'

export function Badge({ tone = 'neutral', ...rest }: { tone?: Tone } & ComponentProps<'span'>) {
  return <span className="badge" data-tone={tone} {...rest} />
}
