import { contains, type Span } from '../../shared/text.ts'

export interface Segment<Layer extends string> extends Span {
  /** The layers that cover all of it. */
  readonly layers: readonly Layer[]
}

/** Cuts a text wherever a span starts or ends, so that spans which nest or overlap can be drawn flat. */
export function segments<Layer extends string>(
  length: number,
  layers: Readonly<Record<Layer, readonly Span[]>>,
): Segment<Layer>[] {
  const names = Object.keys(layers) as Layer[]
  const edges = names.flatMap((name) => layers[name].flatMap(({ start, end }) => [start, end]))
  const cuts = [...new Set([0, ...edges.filter((edge) => edge < length)])].sort((a, b) => a - b)
  return cuts.map((start, index) => {
    const piece = { start, end: cuts[index + 1] ?? length }
    return { ...piece, layers: names.filter((name) => layers[name].some((span) => contains(span, piece))) }
  })
}
