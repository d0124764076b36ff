import { describe, expect, it } from 'vitest'
import { paint } from '../../../renderer/screens/graph/drawing/paint.ts'
import { createSvgPen } from '../../../renderer/screens/graph/drawing/pens.ts'
import { findAt } from '../../../renderer/screens/graph/drawing/picking.ts'
import {
  buildScene,
  measureScene,
  toLayoutInput,
  type Scene,
} from '../../../renderer/screens/graph/drawing/scene.ts'
import { overlap, placeLabel } from '../../../renderer/screens/graph/layout/geometry.ts'
import { layOut } from '../../../renderer/screens/graph/layout/index.ts'
import { growGraph, nameEntity } from '../../support/graphs.ts'

type Links = readonly (readonly [number, number])[]

function arrange(links: Links, name = nameEntity): Scene {
  const ids = [...new Set(links.flat())]
  const places = new Map(ids.map((id, place) => [id, place]))
  const scene = buildScene(
    {
      types: [],
      relations: ['wrote', 'is a member of'].map((title) => ({ title, symmetric: false })),
      entities: {
        ids: Int32Array.from(ids),
        names: ids.map(name),
        types: new Int32Array(),
        unshown: new Int32Array(),
      },
      facts: {
        ids: Int32Array.from(links.keys()),
        heads: Int32Array.from(links, ([head]) => places.get(head)!),
        tails: Int32Array.from(links, ([, tail]) => places.get(tail)!),
        relations: Int32Array.from(links.keys(), (place) => place % 2),
        pending: new Uint8Array(),
      },
      total: links.length,
      pathLengths: [],
    },
    (text) => 0.55 * text.length,
  )
  const positions = layOut(toLayoutInput(scene, 2))
  for (const node of scene.nodes) [node.x, node.y] = positions.subarray(2 * node.place)
  scene.bundles.forEach(placeLabel)
  return scene
}

function paintWhole(scene: Scene, zoom = 1) {
  const { left, top, width, height } = measureScene(scene)
  const camera = { left, top, zoom, width: width * zoom, height: height * zoom }
  const colours = {
    background: 'white',
    node: 'white',
    border: 'grey',
    name: 'black',
    label: 'grey',
    line: 'grey',
  }
  const pen = createSvgPen(camera)
  const steps = paint(pen, {
    scene,
    camera,
    palette: { ...colours, accent: 'blue', types: [] },
    selection: {},
    whole: true,
  })
  let step = steps.next()
  while (!step.done) step = steps.next()
  return { ...step.value, svg: pen.finish() }
}

const upTo = (count: number) => [...Array(count).keys()]

const smallGraphs: Record<string, Links> = {
  'grown facts': growGraph(50),
  'other grown facts': growGraph(50, 2),
  'separate facts': upTo(50).map((each) => [2 * each, 2 * each + 1]),
  'a star': upTo(50).map((each) => [0, each + 1]),
  'a ring': upTo(50).map((each) => [each, (each + 1) % 50]),
  'a clique': upTo(6).flatMap((head) => upTo(head).map((tail) => [head, tail] as const)),
  'parallel facts and loops': [
    [0, 1],
    [1, 0],
    [0, 1],
    [1, 1],
    [1, 1],
    [1, 2],
    [2, 1],
    [3, 3],
  ],
}

describe('a drawn graph', () => {
  it.each(Object.keys(smallGraphs))('has every name and label of %s, none over another', (name) => {
    const scene = arrange(smallGraphs[name])
    const { names, labels } = paintWhole(scene)
    expect([names.size, labels.size]).toEqual([scene.nodes.length, scene.edges.length])
    const boxes = [...names.values(), ...labels.values()]
    expect(boxes.filter((box, place) => boxes.slice(0, place).some((other) => overlap(box, other)))).toEqual(
      [],
    )
  })

  it.each(['separate facts', 'grown facts'])('packs 50 %s into a small window at a readable size', (name) => {
    const { width, height } = measureScene(arrange(smallGraphs[name]))
    expect(Math.min(1170 / width, 540 / height)).toBeGreaterThan(0.7)
  })

  it('has room for every name of a large graph, and leaves names out rather than overlap them when it is small', () => {
    const scene = arrange(growGraph(2000))
    expect(paintWhole(scene).names.size).toBe(scene.nodes.length)
    const { names } = paintWhole(scene, 0.1)
    expect(names.size).toBeLessThan(scene.nodes.length / 2)
    expect(names.has(scene.ranked[0])).toBe(true)
  })

  it('has room for the label between a long name and a short one', () => {
    const names = ['The Association for Computational Linguistics', 'X']
    expect(paintWhole(arrange([[0, 1]], (id) => names[id])).labels.size).toBe(1)
  })

  it('finds the node or the edge under a point', () => {
    const scene = arrange(smallGraphs['parallel facts and loops'])
    const painted = paintWhole(scene)
    for (const node of scene.nodes) expect(findAt(painted, node).node).toBe(node)
    for (const [edge, { x, y }] of painted.labels)
      expect(findAt(painted, { x: x + painted.camera.left, y: y + painted.camera.top }).edge).toBe(edge)
    expect(findAt(painted, { x: -500, y: -500 })).toEqual({})
  })

  it('keeps a name as text in SVG, whatever it holds', () => {
    const { svg } = paintWhole(arrange([[0, 1]], (id) => ['<b>R&D</b>', 'a\u0000b'][id]))
    expect(svg).toContain('>&#60;b&#62;R&#38;D&#60;/b&#62;</text>')
    expect(svg).toContain('>a b</text>')
  })
})
