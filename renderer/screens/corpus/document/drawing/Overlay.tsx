import type { EntityType } from '../../../../../shared/teaching.ts'
import type { ArcView } from '../../../../../shared/views/corpus.ts'
import { useRelations } from '../../../../api/index.ts'
import { getEnds } from '../../ArcReading.tsx'
import { touches } from '../selection.ts'
import type { Drawing } from './draw.ts'

/** The project's entity types. */
export type Types = readonly Pick<EntityType, 'name' | 'key' | 'colour'>[]

export const getHue = (types: Types, type: string): number | undefined =>
  types.find(({ name }) => name === type)?.colour

interface OverlayProps {
  readonly drawing: Drawing
  readonly types: Types
  /** The mentions that are selected or under the pointer. Arcs that touch none of them are dimmed. */
  readonly lit: readonly number[]
  readonly onArc: (arc: ArcView) => void
}

/** Its buttons are for the pointer: the keyboard has commands that reach each of them. */
export function Overlay({ drawing: { tags, arcs }, types, lit, onArc }: OverlayProps) {
  const relations = useRelations()
  const isSymmetric = (arc: ArcView) =>
    relations?.some(({ name, symmetric }) => symmetric && name === arc.relation)
  function listEmphasis(arc: ArcView) {
    const ends = lit.filter((id) => touches(arc, id)).length
    return lit.length === 0 ? undefined : ['dimmed', 'lit', 'selected'][ends]
  }

  return (
    <div className="document-overlay">
      <svg aria-hidden>
        {arcs.map(({ arc, path, ports, leaves }, index) => (
          <g key={index} data-emphasis={listEmphasis(arc)} data-leaves={leaves || undefined}>
            <path d={path} />
            {ports
              .filter(({ isTail }) => isTail || isSymmetric(arc))
              .map(({ x, y }) => (
                <polygon key={[x, y].join()} points={`${x},${y + 1} ${x - 3},${y - 5} ${x + 3},${y - 5}`} />
              ))}
          </g>
        ))}
      </svg>
      {tags.map(({ mention: { id, text, type, form }, label, bar }, index) => (
        <button
          key={index}
          className="document-tag"
          tabIndex={-1}
          aria-label={type ? `${text}, ${type}` : text}
          data-mention={id}
          data-form={form}
          data-hue={getHue(types, type)}
          style={bar}
        >
          {label}
        </button>
      ))}
      {arcs.map(({ arc, label, labelBox, leaves }, index) => (
        <button
          key={index}
          className="document-arc"
          tabIndex={-1}
          aria-label={[
            getEnds(arc).head.text,
            relations?.find(({ name }) => name === arc.relation)?.title ?? arc.relation,
            getEnds(arc).tail.text,
            ...(leaves ? [`– ${label}`] : []),
          ].join(' ')}
          title={leaves ? 'Go to the other end' : undefined}
          data-emphasis={listEmphasis(arc)}
          data-leaves={leaves || undefined}
          style={labelBox}
          onClick={() => onArc(arc)}
        >
          {label}
        </button>
      ))}
    </div>
  )
}
