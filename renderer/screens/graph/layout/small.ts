/** Lays out a small component compactly, so that no name or label touches another. */
import type { Random } from '../../../../shared/random.ts'
import { anneal, measureOverlap } from './annealing.ts'
import type { Component } from './components.ts'
import { measureBounds, placeLabel } from './geometry.ts'
import { lowerStress, rotate, stretch } from './stress.ts'

/** The length of a link that runs across, and of one that runs down, before annealing. */
const linkLength = { x: 170, y: 70 }
/** The frame's area, over that of the names and labels with a margin around each. */
const airiness = 2.2
const turnsTried = 8
export const fewestSweeps = 30
const enlargement = 1.04
const annealedEnlargements = 10
const mostEnlargements = 40

export function layOutSmall(component: Component, aspect: number, sweeps: number, random: Random): void {
  const { vertices, links } = component
  const [only] = links
  if (!only) return
  if (links.length === 1) {
    if (only.tail !== only.head) only.tail.x = (only.head.width + only.tail.width) / 2 + only.width + 44
    return
  }

  lowerStress(component, { pivotCount: vertices.length, epochs: 30, random })
  turnToFit(component, aspect)
  const boxes = [...vertices, ...links]
  const overlaps = () => {
    links.forEach(placeLabel)
    return boxes.some((box, place) => boxes.slice(0, place).some((other) => measureOverlap(box, other) > 7))
  }
  const area = airiness * boxes.reduce((sum, { width, height }) => sum + (width + 20) * (height + 10), 0)
  const frame = { x: Math.sqrt(area * aspect) / 2, y: Math.sqrt(area / aspect) / 2 }
  const { width, height } = measureBounds(vertices)
  const spread = Math.max(1, Math.min((2 * frame.x) / width, (2 * frame.y) / height))
  stretch(component, spread, spread)
  if (overlaps() || sweeps >= fewestSweeps)
    anneal(component, { frame, sweeps: Math.max(sweeps, fewestSweeps), heat: 25, random })
  // What still overlaps needs more room.
  for (let round = 0; round < mostEnlargements && overlaps(); round++) {
    stretch(component, enlargement, enlargement)
    frame.x *= enlargement
    frame.y *= enlargement
    if (round < annealedEnlargements) anneal(component, { frame, sweeps: 3, heat: 1, random })
  }
}

/** Takes the turn in which the component best fits a frame of the given shape, and gives its links their lengths. */
function turnToFit(component: Component, aspect: number): void {
  const turn = Math.PI / turnsTried
  const sizes = Array.from({ length: turnsTried }, () => {
    rotate(component, turn)
    stretch(component, linkLength.x, linkLength.y)
    const { width, height } = measureBounds(component.vertices)
    stretch(component, 1 / linkLength.x, 1 / linkLength.y)
    return Math.max(width / aspect, height)
  })
  rotate(component, turn * (sizes.indexOf(Math.min(...sizes)) + 1))
  stretch(component, linkLength.x, linkLength.y)
}
