import { useVirtualizer } from '@tanstack/react-virtual'
import { useRef } from 'react'

/** Rows of unknown heights, of which only those near the view exist. */
export function useRows(count: number, estimate: number) {
  const scroller = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- The rule is for React Compiler, which is not used.
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => estimate,
    overscan: 8,
    paddingStart: 8,
    paddingEnd: 8,
    scrollPaddingStart: 32,
    scrollPaddingEnd: 32,
  })
  return { scroller, virtualizer, rows: virtualizer.getVirtualItems() }
}
