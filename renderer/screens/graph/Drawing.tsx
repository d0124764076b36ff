import { Maximize, ZoomIn, ZoomOut } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef, useState } from 'react'
import { plural } from '../../../shared/text.ts'
import type { GraphView } from '../../../shared/views/graph.ts'
import { call, useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { IconButton, useToasts } from '../../widgets/index.ts'
import { useWritten } from '../common/useWritten.ts'
import { directions } from './commands.ts'
import { drawFile, type PictureFormat } from './drawing/files.ts'
import type { Selection } from './drawing/scene.ts'
import { isOutlined, traceMarker } from './drawing/shapes.ts'
import { Stage } from './drawing/stage.ts'
import type { Named } from './focus.ts'
import { useKept } from './useKept.ts'
import { usePointer } from './usePointer.ts'

const panStep = 80
const zoomStep = 1.4

function Key({ view: { types, entities, facts } }: { view: GraphView }) {
  const used = new Set(entities.types)
  return (
    <ul className="graph-key row grow" aria-label="Key">
      {facts.pending.includes(1) && (
        <li>
          <svg viewBox="0 0 22 14" width={22} aria-hidden>
            <path d="M0 7H22" stroke="currentColor" strokeDasharray="5 3" />
          </svg>
          Pending
        </li>
      )}
      {types.map(
        ({ name, colour }, type) =>
          used.has(type) && (
            <li key={name} data-colour={colour}>
              <svg viewBox="-7 -7 14 14" width={14} data-outlined={isOutlined(type)} aria-hidden>
                <path d={traceMarker(type, { x: 0, y: 0 }, 4.5)} />
              </svg>
              <bdi>{name}</bdi>
            </li>
          ),
      )}
    </ul>
  )
}

function describeSize({ facts, entities, total }: GraphView): string {
  const drawn = plural(facts.ids.length, 'fact')
  const some =
    facts.ids.length < total ? `The most confident ${drawn} of ${total.toLocaleString('en')}` : drawn
  return `${some}, ${plural(entities.ids.length, 'entity', 'entities')}`
}

function useSave(stage: Stage) {
  const project = useApiQuery('project.current', {}).data
  const toasts = useToasts()
  const reportWritten = useWritten()
  async function save(format: PictureFormat) {
    const path = await call('dialog.save', {
      title: 'Save the graph',
      name: `${project?.name ?? 'project'}-graph.${format}`,
      filters: [{ name: format.toUpperCase(), extensions: [format] }],
    })
    if (path === null) return
    await call('graph.savePicture', { path, bytes: await drawFile(stage.scene, format) })
    reportWritten('the graph', path)
  }
  return (format: PictureFormat) => void save(format).catch(toasts.error)
}

interface DrawingProps extends Selection {
  /** Undefined while it is on its way. */
  readonly view: GraphView | undefined
  readonly question: string
  readonly onSelect: (selection: Selection) => void
  readonly onExpand: (entity: Named) => void
}

/** The picture of the graph, with its key and the commands that move in it. */
export function Drawing({ view, question, entityId, factId, onSelect, onExpand }: DrawingProps) {
  const toasts = useToasts()
  const [stage] = useKept('stage', () => new Stage())
  const host = useRef<HTMLDivElement>(null)
  const [drawn, setDrawn] = useState<{ view: GraphView; question: string }>()
  const pointer = usePointer(stage, onSelect, onExpand)
  const save = useSave(stage)

  useLayoutEffect(() => (host.current ? stage.attach(host.current) : undefined), [stage])
  useEffect(() => stage.select({ entityId, factId }), [stage, entityId, factId])
  useEffect(() => {
    if (!view) return
    const loading = new AbortController()
    const { signal } = loading
    stage
      .load(view, question, signal)
      .then(() => signal.aborted || setDrawn({ view, question }), toasts.error)
    return () => loading.abort()
  }, [stage, view, question, toasts])

  const stepFact = (step: 1 | -1) => () => onSelect({ entityId, factId: stage.findNextFact(step) })
  useCommands(
    {
      ...Object.fromEntries(
        Object.entries(directions).flatMap(([way, direction]) => [
          [`graph.pan${way}`, () => stage.pan(-panStep * direction.x, -panStep * direction.y)],
          [`graph.select${way}`, () => onSelect({ entityId: stage.findNextNode(direction)?.id ?? entityId })],
        ]),
      ),
      'graph.nextFact': stepFact(1),
      'graph.previousFact': stepFact(-1),
      'graph.zoomIn': () => stage.zoom(zoomStep),
      'graph.zoomOut': () => stage.zoom(1 / zoomStep),
      'graph.fit': () => stage.fit(),
      'graph.save.svg': () => save('svg'),
      'graph.save.png': () => save('png'),
    },
    drawn !== undefined,
  )

  const isBusy = drawn?.question !== question
  return (
    <div className="graph-drawing">
      <div
        ref={host}
        className="graph-canvas"
        role="application"
        aria-label="Graph. The arrow keys select an entity, and J and K go through its facts."
        aria-busy={isBusy}
        tabIndex={0}
        {...pointer}
      />
      <footer className="row small muted">
        {drawn ? <Key view={drawn.view} /> : <span className="grow" />}
        <p className="numeric" role="status" aria-label="Size of the graph">
          {isBusy ? 'Laying out…' : describeSize(drawn.view)}
        </p>
        <IconButton icon={ZoomOut} label="Zoom out" command="graph.zoomOut" />
        <IconButton icon={ZoomIn} label="Zoom in" command="graph.zoomIn" />
        <IconButton icon={Maximize} label="Fit to the window" command="graph.fit" />
      </footer>
    </div>
  )
}
