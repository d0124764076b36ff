/**
 * Places a component so that distances on the page follow distances in the graph, in units of one link. It lowers
 *
 *     stress = Σ w(i, j) (|xᵢ − xⱼ| − d(i, j))²,   w(i, j) = d(i, j)⁻²
 *
 * by stochastic gradient descent, as in Zheng, Pawar and Goodman (2018), "Graph drawing by stochastic gradient descent".
 * A large component keeps only the terms of its links, and those between each vertex and a few pivots.
 */
import { shuffled, type Random } from '../../../../shared/random.ts'
import type { Component, Vertex } from './components.ts'

interface Pivot {
  readonly vertex: Vertex
  /** By each vertex's place. */
  readonly distances: Int32Array
}

function measureFrom(vertex: Vertex, count: number): Pivot {
  const distances = new Int32Array(count).fill(-1)
  distances[vertex.place] = 0
  const queue = [vertex]
  for (const { place, neighbours } of queue)
    for (const neighbour of neighbours) {
      if (distances[neighbour.place] !== -1) continue
      distances[neighbour.place] = (distances[place] ?? 0) + 1
      queue.push(neighbour)
    }
  return { vertex, distances }
}

/** Moves `one` so that the given share of the error in its distance from `other` is gone. */
function relax(one: Vertex, other: Vertex, distance: number, share: number): void {
  const x = one.x - other.x
  const y = one.y - other.y
  const length = Math.sqrt(x * x + y * y) || 1e-9
  const step = (share * (length - distance)) / length
  one.x -= step * x
  one.y -= step * y
}

export function lowerStress(
  { vertices }: Component,
  { pivotCount, epochs, random }: { pivotCount: number; epochs: number; random: Random },
): void {
  const pivots = shuffled(vertices, random)
    .slice(0, pivotCount)
    .map((vertex) => measureFrom(vertex, vertices.length))
  const longest = Math.max(1, ...pivots.map(({ distances }) => distances.reduce((a, b) => Math.max(a, b))))
  for (const vertex of vertices) {
    vertex.x = random() * longest
    vertex.y = random() * longest
  }

  // The step size falls from where every term is wholly relaxed to where none moves a vertex far.
  const [firstRate, lastRate] = [longest ** 2, 0.03]
  for (let epoch = 0; epoch < epochs; epoch++) {
    const rate = firstRate * (lastRate / firstRate) ** (epoch / (epochs - 1))
    const order = shuffled(pivots, random)
    for (const vertex of shuffled(vertices, random)) {
      for (const pivot of order) {
        const distance = pivot.distances[vertex.place] ?? 0
        if (distance > 0) relax(vertex, pivot.vertex, distance, Math.min(rate / distance ** 2, 1) / 2)
      }
      if (pivots.length < vertices.length)
        for (const neighbour of vertex.neighbours) relax(vertex, neighbour, 1, Math.min(rate, 1) / 2)
    }
  }
}

/** Turns a component about its centre, which it leaves at the origin. */
export function rotate({ vertices }: Component, angle: number): void {
  const centreX = vertices.reduce((sum, { x }) => sum + x, 0) / vertices.length
  const centreY = vertices.reduce((sum, { y }) => sum + y, 0) / vertices.length
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  for (const vertex of vertices) {
    const [x, y] = [vertex.x - centreX, vertex.y - centreY]
    vertex.x = cos * x - sin * y
    vertex.y = sin * x + cos * y
  }
}

export function stretch({ vertices }: Component, byX: number, byY: number): void {
  for (const vertex of vertices) {
    vertex.x *= byX
    vertex.y *= byY
  }
}
