import { useEffect, type KeyboardEvent, type ReactNode } from 'react'
import { useRows } from '../useRows.ts'
import './browse.css'

interface VirtualListProps<T> {
  readonly label: string
  readonly items: readonly T[]
  readonly rowHeight: number
  /** Called when the end of the items comes near. */
  readonly readMore?: () => void
  /** A row, whose first button the arrow keys reach. */
  readonly children: (item: T) => ReactNode
}

function stepFocus(event: KeyboardEvent<HTMLElement>) {
  const { previousElementSibling, nextElementSibling } = event.currentTarget
  const button = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key]?.querySelector(
    'button',
  )
  if (!button) return
  event.preventDefault()
  button.focus({ preventScroll: true })
  button.scrollIntoView({ block: 'nearest' })
}

export function VirtualList<T extends { id: number }>({
  label,
  items,
  rowHeight,
  readMore,
  children,
}: VirtualListProps<T>) {
  const { scroller, virtualizer, rows } = useRows(items.length, rowHeight)
  const nearEnd = rows.at(-1)?.index === items.length - 1
  useEffect(() => {
    if (nearEnd) readMore?.()
  }, [nearEnd, readMore])

  return (
    <div ref={scroller} className="grow scroll">
      <ul
        className="corpus-rows browse-list"
        aria-label={label}
        style={{ height: virtualizer.getTotalSize() }}
      >
        {rows.map(({ index, start }) => {
          const item = items[index]
          return (
            item && (
              <li
                key={item.id}
                ref={virtualizer.measureElement}
                data-index={index}
                style={{ top: start }}
                onKeyDown={stepFocus}
              >
                {children(item)}
              </li>
            )
          )
        })}
      </ul>
    </div>
  )
}
