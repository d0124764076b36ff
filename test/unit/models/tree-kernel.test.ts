import fc from 'fast-check'
import { EigenvalueDecomposition } from 'ml-matrix'
import { describe, expect, it } from 'vitest'
import { dependencyTree } from '../../../main/models/kernels/dependency-tree.ts'
import type { Tree } from '../../../main/models/kernels/forest.ts'
import { kernelOver, type Recipe } from '../../../main/models/kernels/kernel.ts'
import { dependencyRecipe } from '../../../main/models/kernels/learner.ts'
import { dependencySettings } from '../../../main/models/kernels/settings.ts'
import { shallowTree } from '../../../main/models/kernels/shallow-tree.ts'
import { Comparer, type Subsequences } from '../../../main/models/kernels/tree-kernel.ts'
import { trainingExamples } from './examples.ts'

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)
const nodesOf = (tree: Tree): Tree[] => [tree, ...tree.children.flatMap(nodesOf)]
const similarity = (p: Tree, q: Tree) =>
  sum(p.features.flatMap(([name, a]) => q.features.map(([other, b]) => (name === other ? a * b : 0))))

const subsequencesOf = (count: number) =>
  Array.from({ length: 2 ** count - 1 }, (_, bits) =>
    [...Array(count).keys()].filter((at) => ((bits + 1) >> at) & 1),
  )

/** The definition, word for word. */
function enumerated(p: Tree, q: Tree, how: Subsequences): number {
  if (p.kind !== q.kind) return 0
  const spread = (indices: number[]) => indices.at(-1)! - indices[0] + 1
  const allowed = ({ children }: Tree) =>
    subsequencesOf(children.length).filter((indices) => how.sparse || spread(indices) === indices.length)
  let total = similarity(p, q)
  for (const a of allowed(p)) {
    for (const b of allowed(q)) {
      if (a.length !== b.length || a.some((i, s) => p.children[i].kind !== q.children[b[s]].kind)) continue
      const weight = how.decay ** (how.sparse ? spread(a) + spread(b) : a.length)
      total += weight * sum(a.map((i, s) => enumerated(p.children[i], q.children[b[s]], how)))
    }
  }
  return total
}

const anyTree = (depth: number): fc.Arbitrary<Tree> =>
  fc.record({
    kind: depth === 2 ? fc.constantFrom('S', 'S', 'S', 'S', 'NP') : fc.constantFrom('NP', 'VP'),
    features: fc.array(fc.tuple(fc.constantFrom(...'abcde'), fc.constantFrom(1, 0.5)), { maxLength: 3 }),
    children: depth === 0 ? fc.constant([]) : fc.array(anyTree(depth - 1), { maxLength: 2 + depth }),
  })
const anyTrees = (most: number) => fc.array(anyTree(2), { minLength: 2, maxLength: most })

describe('the worked example', () => {
  const node = (kind: string, text: string, children: Tree[] = []): Tree => ({
    kind,
    features: [[text, 1]],
    children,
  })
  const treeOf = (own: string) =>
    node('Sentence', own, [
      node('Person', own),
      node('Verb', 'be'),
      node('PNP', 'scientist', [node('PNP', 'scientist'), node('Prep', own), node('Entity', own)]),
    ])

  it.each([
    ['Zelenko’s contiguous kernel', { sparse: false, decay: 0.5 }, 2.765625],
    ['K1', dependencyRecipe(dependencySettings.parse({ kernel: 'K1', decay: 0.5 })), 0.826416015625],
    ['K0', dependencyRecipe(dependencySettings.parse({ kernel: 'K0', decay: 0.5 })), 0.8525390625],
  ])('has its known value under %s', (_, how, value) => {
    const comparer = new Comparer([treeOf('one')], how)
    comparer.setProbe(treeOf('other'))
    expect(comparer.structure(0)).toBe(value)
  })
})

it.each([true, false])('equals the enumeration of all subsequences, with sparse %s', (sparse) => {
  fc.assert(
    fc.property(anyTrees(3), anyTrees(2), fc.constantFrom(0.3, 0.5, 1), (trees, probes, decay) => {
      const comparer = new Comparer(trees, { sparse, decay })
      for (const probe of probes) {
        comparer.setProbe(probe)
        for (const [at, tree] of trees.entries()) {
          expect(comparer.structure(at)).toBeCloseTo(enumerated(probe, tree, { sparse, decay }), 8)
          expect(comparer.bag(at)).toBe(
            sum(nodesOf(probe).flatMap((p) => nodesOf(tree).map((q) => similarity(p, q)))),
          )
        }
      }
    }),
  )
})

function gramOf(trees: Tree[], recipe: Recipe) {
  const kernel = kernelOver(trees, recipe)
  const row = new Float32Array(trees.length)
  return trees.map((tree) => (kernel(tree, row), [...row]))
}

it('scales by all of a probe’s features, even those that no tree has', () => {
  const leaf = (...names: string[]): Tree => ({
    kind: '',
    features: names.map((name) => [name, 1]),
    children: [],
  })
  const row = new Float32Array(1)
  kernelOver([leaf('a')], { parts: ['structure', 'bag'], sparse: true, decay: 0.5, degree: 2 })(
    leaf(...'abcd'),
    row,
  )
  expect(row[0]).toBe(0.25)
})

describe.each(['K0', 'K1', 'K2', 'K3', 'K4'])('%s', (kernel) => {
  function expectKernelMatrix(trees: Tree[], degree: number) {
    const gram = gramOf(trees, dependencyRecipe(dependencySettings.parse({ kernel, degree })))
    const asymmetry = gram.flatMap((row, i) => row.map((value, j) => Math.abs(value - gram[j][i])))
    expect(Math.max(...asymmetry)).toBeLessThan(1e-6)
    const { realEigenvalues } = new EigenvalueDecomposition(gram, { assumeSymmetric: true })
    expect(Math.min(...realEigenvalues)).toBeGreaterThan(-1e-5)
    return gram
  }

  it('is symmetric and positive semi-definite on any trees', () => {
    const property = fc.property(anyTrees(12), fc.constantFrom(1, 2), (trees, degree) => {
      expectKernelMatrix(trees, degree)
    })
    fc.assert(property, { numRuns: 20 })
  })

  it('is so on the trees of sentences, each of which is wholly like itself', () => {
    const trees = trainingExamples.flatMap(({ instance }) => [
      dependencyTree(instance, { tree: 'path', features: 'weighted' }),
      shallowTree(instance, { tree: 'subtree', wordnet: true }),
    ])
    for (const [at, row] of expectKernelMatrix(trees, 1).entries()) expect(row[at]).toBeCloseTo(1, 5)
  })
})
