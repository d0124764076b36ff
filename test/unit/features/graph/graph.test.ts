import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { findPaths, indexByEntity } from '../../../../main/features/graph/walks.ts'
import type { FactStatus } from '../../../../shared/corpus.ts'
import type { InputOf } from '../../../../shared/api/index.ts'
import type { GraphFact } from '../../../../shared/views/graph.ts'
import { scratchFile } from '../../../support/files.ts'
import { openWorkspace, relata, relataJson, semevalFile } from '../../../support/workspace.ts'

const open: FactStatus[] = ['seed', 'accepted', 'pending']

const table = `head,relation,tail,status,confidence
Austen,born in,Steventon,accepted,
Steventon,part of,Hampshire,pending,0.9
Dickens,born in,Hampshire,pending,0.3
Brontë,born in,Hampshire,rejected,`

/** Two facts come from labels, one of them in the test split, and four from a table. */
async function openProject() {
  const workspace = await openWorkspace()
  const call = workspace.invoke.bind(workspace)
  await call('import.run', {
    paths: [semevalFile([['[Austen] wrote [Emma].', 'wrote(e1,e2)']])],
    split: 'train',
  })
  await call('import.run', {
    paths: [semevalFile([['[AUSTEN] penned [Persuasion].', 'wrote(e1,e2)']], 9)],
    split: 'test',
  })
  await call('import.run', { paths: [scratchFile('facts.csv', table)] })
  const entity = (name: string) =>
    workspace.session.store.value('SELECT id FROM entities WHERE name = ?', name)!
  async function list(search: Partial<InputOf<'graph.facts'>> = {}) {
    const { rows } = await call('graph.facts', {
      filter: { statuses: open },
      offset: 0,
      limit: 99,
      ...search,
    })
    return rows.map(({ head, tail }) => `${head.name} ${tail.name}`)
  }
  return { workspace, call, entity, list }
}

describe('the facts of all relations', () => {
  it('are searched, sorted, filtered and drawn, follow reviews and merges, and leave out what is sealed', async () => {
    const { call, entity, list } = await openProject()
    const accepted = ['Austen Steventon', 'Austen Emma', 'Austen Persuasion']
    expect(await list()).toEqual([...accepted, 'Steventon Hampshire', 'Dickens Hampshire'])
    expect(await list({ sort: 'tail', reversed: true, offset: 1, limit: 1 })).toEqual(['Austen Persuasion'])
    expect(await list({ query: 'BORN hamp' })).toEqual(['Dickens Hampshire'])
    expect(await list({ query: 'bronte', filter: { statuses: ['rejected'] } })).toEqual(['Brontë Hampshire'])
    expect(await list({ filter: { statuses: open, relations: ['born in'], minConfidence: 0.5 } })).toEqual([
      accepted[0],
    ])

    const view = (focus: InputOf<'graph.view'>['focus'], statuses = open) =>
      call('graph.view', { filter: { statuses }, focus })
    const around = await view({ around: [entity('Steventon')] })
    expect(around.entities.names).toEqual(['Steventon', 'Austen', 'Hampshire'])
    expect([...around.entities.unshown]).toEqual([0, 2, 1])
    const between: [number, number] = [entity('Emma'), entity('Dickens')]
    expect((await view({ between })).pathLengths).toEqual([4])
    expect(await view({ between }, ['accepted'])).toMatchObject({
      pathLengths: [],
      entities: { names: ['Emma', 'Dickens'] },
    })

    const [emma] = (
      await call('graph.facts', { filter: { statuses: open }, query: 'emma', offset: 0, limit: 1 })
    ).rows
    expect(emma.source?.document).toContain('corpus.txt')
    await call('facts.judge', { factIds: [emma.id], status: 'rejected' })
    expect(await list()).not.toContain('Austen Emma')
    await call('history.undo', {})
    expect(await list()).toContain('Austen Emma')

    const austen = { entityId: entity('Austen') }
    const listMentions = async () =>
      (await call('graph.mentions', { ...austen, limit: 9 })).items.map(({ text }) => text)
    expect(await listMentions()).toHaveLength(2)
    expect((await call('graph.entity', austen)).names.map(({ name }) => name)).toEqual(['AUSTEN', 'Austen'])
    await call('seal.set', { share: 1 })
    expect(await list(austen)).toEqual(accepted.slice(0, 2))
    expect(await listMentions()).toEqual(['Austen wrote Emma.'])
    expect(await call('graph.entity', austen)).toMatchObject({ mentions: 1, names: [{ name: 'Austen' }] })
    expect(await call('graph.findEntities', { filter: { statuses: open }, query: 'pers', limit: 9 })).toEqual(
      [],
    )

    await call('entities.merge', { entityId: entity('Emma'), intoId: entity('Hampshire') })
    expect((await call('graph.entity', { entityId: entity('Emma') })).name).toBe('Hampshire')
    expect((await view({ between })).pathLengths).toEqual([1])
  })

  it('are on the command line', { tags: ['slow'] }, async () => {
    const { path } = (await openProject()).workspace.session.store
    expect(await relataJson('search-facts', path, 'wrote', '--evidence', '--limit', '1')).toMatchObject({
      total: 2,
      facts: [{ tail: { name: 'Emma' }, status: 'accepted', evidence: [{ text: 'Austen wrote Emma.' }] }],
    })
    expect(await relataJson('entity', path, 'austen')).toMatchObject({
      entity: { mentions: 2 },
      facts: { length: 3 },
    })
    expect((await relataJson('neighbours', path, 'Dickens', '--depth', '2')).neighbours).toMatchObject([
      { name: 'Hampshire', distance: 1 },
      { name: 'Steventon', distance: 2 },
    ])
    expect((await relata(['between', path, 'Emma', 'Hampshire'])).stdout).toContain(
      'Emma <-wrote- Austen -born in-> Steventon -part of-> Hampshire',
    )
    expect(await relata(['entity', path, 'Austin'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No entity'),
    })
  })
})

describe('paths', () => {
  const toFacts = (links: readonly (readonly [number, number])[]): GraphFact[] => {
    const entities = new Map(links.flat().map((id) => [id, { id, name: String(id), type: '' }]))
    const rest = { relation: 'r', status: 'accepted', confidence: 1, calibrated: true } as const
    return links.map(([head, tail], id) => ({
      id,
      head: entities.get(head)!,
      tail: entities.get(tail)!,
      ...rest,
    }))
  }

  it('are all those that visit no entity twice, up to two steps over the shortest, and the shortest come first', () => {
    const end = fc.integer({ min: 0, max: 6 })
    fc.assert(
      fc.property(fc.array(fc.tuple(end, end), { maxLength: 14, size: 'max' }), (links) => {
        const extend = (path: number[]): number[][] => {
          const last = path.at(-1)
          const next = new Set(links.flatMap(([a, b]) => (a === last ? [b] : b === last ? [a] : [])))
          return last === 1
            ? [path.slice(1)]
            : [...next].flatMap((id) => (path.includes(id) ? [] : extend([...path, id])))
        }
        const all = extend([0])
        const wanted = all.filter(({ length }) => all.every((other) => length <= other.length + 2))
        const found = findPaths(indexByEntity(toFacts(links)), 0, 1, 1000).map((path) =>
          path.map(({ entity }) => entity.id),
        )
        expect(found.toSorted()).toEqual(wanted.toSorted())
        expect(found).toEqual(found.toSorted((a, b) => a.length - b.length))
      }),
      { seed: 1 },
    )
  })

  it('may be longer than the call stack is deep', () => {
    const chain = Array.from({ length: 20_000 }, (_, id) => [id, id + 1] as const)
    expect(findPaths(indexByEntity(toFacts(chain)), 0, 20_000).map(({ length }) => length)).toEqual([20_000])
  })
})
