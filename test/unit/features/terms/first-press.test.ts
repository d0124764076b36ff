import { expect, it } from 'vitest'
import { findSetupObstacle, listChoices } from '../../../../main/features/terms/choices.ts'
import { explainAbsence } from '../../../../main/features/terms/explanations.ts'
import { fitRelation } from '../../../../main/features/terms/fit.ts'
import { termMethods } from '../../../../main/models/terms/catalogue.ts'
import { relationNamed } from '../../../../main/store/corpus/relations.ts'
import { scratchFile } from '../../../support/files.ts'
import { termContext } from '../../../support/term-pairs.ts'
import { plantedFiles } from '../../../support/terms.ts'
import { openWorkspace } from '../../../support/workspace.ts'

async function openProject(path: string) {
  const workspace = await openWorkspace()
  await workspace.invoke('import.run', { paths: [path] })
  const { store } = workspace.session
  return { workspace, store, choose: (name: string) => listChoices(store, relationNamed(store, name)) }
}

it('fits every method on a few facts with no text, refuses what would fail, and says why a term has no answer', async () => {
  const facts = ['a\tlikes\tx', 'b\tlikes\ty', 'a\tknows\tx', 'b\tknows\tx', 'c\thates\tz']
  const { store, choose } = await openProject(
    scratchFile('facts.tsv', ['head\trelation\ttail', ...facts].join('\n')),
  )
  expect(choose('hates').obstacle).toContain('needs at least 2')
  expect(choose('knows').obstacle).toContain('nothing to find')
  const choices = choose('likes')
  const { suggested } = choices
  expect(choices).toMatchObject({ obstacle: null, suggested: { vectors: 'spelling' } })
  expect(
    [{}, { vectors: 'lsa' }, { vectors: undefined }, { vectors: 'gone.txt' }, { settings: { k: 0 } }].map(
      (change) => findSetupObstacle({ ...suggested, ...change }, choices),
    ),
  ).toEqual([
    null,
    ...[/no text/, /needs vectors/, /no file/, /\bk\b/].map((cause) => expect.stringMatching(cause)),
  ])

  const fitBy = (method: string) =>
    fitRelation({ ...suggested, method, project: store.path, relation: 'likes' }, termContext())
  for (const { id } of termMethods) expect((await fitBy(id)).summary.coverage).toMatchObject({ facts: 2 })
  const fit = await fitBy('popularity')
  expect(explainAbsence(store, fit, 'x', 'head')).toContain('ask for it as the tail')
  expect(explainAbsence(store, fit, 'c', 'head')).toContain('in no known fact')
  expect(explainAbsence(store, fit, 'q')).toContain('No fact or entity')
})

it('finds the missing pairs of a knowledge base with no vectors named', { tags: ['slow'] }, async () => {
  const { workspace } = await openProject(plantedFiles().triples)
  const fit = await workspace.invoke('terms.fit', { relation: 'treats', method: 'combined' })
  expect(fit).toMatchObject({ setup: { vectors: 'spelling' }, coverage: { withoutVector: { count: 0 } } })
  const best = await workspace.invoke('terms.best', { limit: 10 })
  expect(best.filter(({ head, tail }) => head.split('pill')[0] === tail.split('ache')[0])).toHaveLength(10)
})

it('learns from labels, and pairs the text’s other entities', { tags: ['slow'] }, async () => {
  const rows = Array.from({ length: 80 }, (_, n) =>
    [
      `Author${n} wrote the well-known novel Book${n} long ago.`,
      `Author${n}`,
      `Book${n}`,
      'Person',
      'Work',
      n < 12 ? 'wrote' : '',
      'train',
    ].join(),
  )
  const header = 'text,head,tail,head_type,tail_type,relation,split'
  const { workspace, choose } = await openProject(scratchFile('pairs.csv', [header, ...rows].join('\n')))
  expect(await workspace.invoke('terms.relations', {})).toMatchObject([{ name: 'wrote' }])
  expect(choose('wrote')).toMatchObject({
    facts: 12,
    suggested: { vectors: 'lsa', settings: { terms: 'types' } },
  })
  await workspace.invoke('terms.fit', { relation: 'wrote', method: 'combined' })
  const best = await workspace.invoke('terms.best', { limit: 10 })
  expect(best.filter(({ head, tail }) => head.slice(6) === tail.slice(4))).toHaveLength(10)
})
