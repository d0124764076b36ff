/**
 * Improves a small component's layout by simulated annealing, after Davidson and Harel (1996). The cost counts names and
 * labels that overlap, links that pass under them or cross one another, long links, and whatever sticks out of a frame.
 */
import type { Random } from '../../../../shared/random.ts'
import type { Component, Vertex } from './components.ts'
import { placeLabel, type Box, type Link, type Point } from './geometry.ts'

const costs = {
  overlap: 120,
  overlapDepth: 6,
  underName: 50,
  underLabel: 14,
  crossing: 12,
  length: 1 / 700,
  outside: 1 / 40,
}
/** The room that is kept between two boxes. It leaves enough of a link in sight for its arrowhead. */
const gap = { x: 24, y: 12 }
/** Names are wide and low, so a link that runs across may be this many times longer than one that runs down. */
const flatness = 2.4
const lastTemperature = 0.3
const triesPerVisit = 3

/** How far two boxes would have to move to have the gap between them. It is not positive if they have. */
export function measureOverlap(a: Box, b: Box): number {
  const down = (a.height + b.height) / 2 + gap.y - Math.abs(a.y - b.y)
  return down <= 0 ? down : Math.min(down, ((a.width + b.width) / 2 + gap.x - Math.abs(a.x - b.x)) / flatness)
}

function passesUnder({ head, tail }: Link, { x, y, width, height }: Box): boolean {
  const [across, down] = [tail.x - head.x, tail.y - head.y]
  const [right, below] = [x - (head.x + tail.x) / 2, y - (head.y + tail.y) / 2]
  return (
    2 * Math.abs(below) < height + 6 + Math.abs(down) &&
    2 * Math.abs(right) < width + 6 + Math.abs(across) &&
    2 * Math.abs(across * below - down * right) <
      (width + 6) * Math.abs(down) + (height + 6) * Math.abs(across)
  )
}

const getSide = ({ head, tail }: Link, { x, y }: Point) =>
  (tail.x - head.x) * (y - head.y) - (tail.y - head.y) * (x - head.x)

const cross = (a: Link, b: Link) =>
  getSide(a, b.head) * getSide(a, b.tail) < 0 && getSide(b, a.head) * getSide(b, a.tail) < 0

/** The part of the cost that depends on where one vertex is. It gives up once that is over `most`. */
function measureCost({ vertices, links }: Component, vertex: Vertex, frame: Point, most: number): number {
  const costOverlap = (a: Box, b: Box) => {
    const depth = a === b ? 0 : measureOverlap(a, b)
    return depth > 0 ? costs.overlap + costs.overlapDepth * depth : 0
  }
  const outside =
    Math.max(0, Math.abs(vertex.x) + vertex.width / 2 - frame.x) / flatness +
    Math.max(0, Math.abs(vertex.y) - frame.y)
  let cost = costs.outside * outside ** 2
  for (const other of vertices) cost += costOverlap(vertex, other)
  for (const link of links) {
    if (link.head === vertex || link.tail === vertex) continue
    cost += costOverlap(vertex, link) + (passesUnder(link, vertex) ? costs.underName : 0)
  }
  for (const own of vertex.links) {
    if (cost > most) break
    const { head, tail } = own
    cost += costs.length * (((tail.x - head.x) / flatness) ** 2 + (tail.y - head.y) ** 2)
    for (const other of vertices) {
      cost += costOverlap(own, other)
      if (other !== head && other !== tail && passesUnder(own, other)) cost += costs.underName
    }
    for (const other of links) {
      if (other === own) continue
      cost += costOverlap(own, other) + (cross(own, other) ? costs.crossing : 0)
      cost += costs.underLabel * (Number(passesUnder(own, other)) + Number(passesUnder(other, own)))
    }
  }
  return cost
}

interface Schedule {
  /** Half the width and half the height of the room about the origin. */
  readonly frame: Point
  /** How many times each vertex is visited. */
  readonly sweeps: number
  /** The first temperature. */
  readonly heat: number
  readonly random: Random
}

export function anneal(component: Component, { frame, sweeps, heat, random }: Schedule): void {
  function moveTo(vertex: Vertex, x: number, y: number) {
    vertex.x = x
    vertex.y = y
    vertex.links.forEach(placeLabel)
  }
  for (let sweep = 0; sweep < sweeps; sweep++) {
    const temperature = heat * (lastTemperature / heat) ** (sweep / sweeps)
    for (const vertex of component.vertices) {
      let cost = measureCost(component, vertex, frame, Infinity)
      for (let tries = 0; tries < triesPerVisit; tries++) {
        const { x, y } = vertex
        // Most steps are short, and a few are long enough to leap over a neighbour.
        const [reach, angle] = [3 * 80 ** random(), 2 * Math.PI * random()]
        const most = cost - temperature * Math.log(random())
        moveTo(vertex, x + flatness * reach * Math.cos(angle), y + reach * Math.sin(angle))
        const next = measureCost(component, vertex, frame, most)
        if (next <= most) cost = next
        else moveTo(vertex, x, y)
      }
    }
  }
}
