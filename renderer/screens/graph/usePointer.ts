/** The mouse on the graph: a click selects, a double click expands, a drag pans or moves a node, and the wheel zooms. */
import { useRef, type ComponentProps, type MouseEvent } from 'react'
import type { Node, Selection } from './drawing/scene.ts'
import type { Stage } from './drawing/stage.ts'
import { measureDistance, type Point } from './layout/geometry.ts'

/** A press that moves fewer pixels than this is a click. */
const slop = 4
/** Finding what is under the pointer reads every edge in sight, so it waits until the pointer rests. */
const hoverMilliseconds = 40

function locate({ currentTarget, clientX, clientY }: MouseEvent): Point {
  const { left, top } = currentTarget.getBoundingClientRect()
  return { x: clientX - left, y: clientY - top }
}

export function usePointer(
  stage: Stage,
  onSelect: (selection: Selection) => void,
  onExpand: (node: Node) => void,
): ComponentProps<'div'> {
  const press = useRef<{ last: Point; held?: Node; isDrag: boolean }>(null)
  /** The first click of two opens a panel, which may move the picture from under the second. */
  const clicked = useRef<Node>(null)
  const hover = useRef<ReturnType<typeof setTimeout>>(undefined)

  function showHover(host: HTMLElement, point: Point) {
    const { node, edge } = stage.pick(point)
    host.title = node?.name ?? (edge ? `${edge.head.name} · ${edge.text} · ${edge.tail.name}` : '')
    host.style.cursor = (node ?? edge) ? 'pointer' : ''
  }

  return {
    onPointerDown(event) {
      if (event.button !== 0) return
      const last = locate(event)
      press.current = { last, held: stage.pickName(last), isDrag: false }
      event.currentTarget.setPointerCapture(event.pointerId)
    },
    onPointerMove(event) {
      const point = locate(event)
      clearTimeout(hover.current)
      if (!press.current) {
        hover.current = setTimeout(showHover, hoverMilliseconds, event.currentTarget, point)
        return
      }
      const { last, held, isDrag } = press.current
      if (!isDrag && measureDistance(point, last) < slop) return
      press.current = { last: point, held, isDrag: true }
      if (held) stage.drag(held, point.x - last.x, point.y - last.y)
      else stage.pan(point.x - last.x, point.y - last.y)
    },
    onPointerCancel: () => (press.current = null),
    onClick(event) {
      const isDrag = press.current?.isDrag
      press.current = null
      if (isDrag) return
      if (event.detail === 2 && clicked.current) {
        onExpand(clicked.current)
        return
      }
      const { node, edge } = stage.pick(locate(event))
      clicked.current = node ?? null
      onSelect({ entityId: node?.id, factId: edge?.id })
    },
    // A pinch on a trackpad comes as a wheel with Ctrl, in smaller steps.
    onWheel: (event) => stage.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), locate(event)),
  }
}
