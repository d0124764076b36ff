/** How soon the queue of suspects brings up wrong labels that were planted in SemEval's training set. */
import { join } from 'node:path'
import { seededRandom, shuffled } from '../../shared/random.ts'
import type { SuspectQueue } from '../../shared/views/experiments.ts'
import { scratchFolder } from '../support/files.ts'
import { relata, type Row } from './bench.ts'
import { fileOf, trainingRecords } from './semeval-records.ts'

const plantedOfEach = 100

const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`

export default async function* suspects(dataFolder: string): AsyncIterable<Row> {
  const random = seededRandom(1)
  const records = trainingRecords(dataFolder)
  // Drawn as often as they occur, so that no wrong label gives itself away by being rare.
  const anotherRelation = (label: string) =>
    shuffled(records, random).find(
      (other) => other.label !== 'Other' && other.label.split('(')[0] !== label.split('(')[0],
    )!.label
  const slips = [
    { name: 'another relation', ofOther: false, slip: anotherRelation },
    {
      name: 'the wrong direction',
      ofOther: false,
      slip: (label: string) => label.replace(/(e\d),(e\d)/, '$2,$1'),
    },
    { name: 'a relation called Other', ofOther: false, slip: () => 'Other' },
    { name: 'Other called a relation', ofOther: true, slip: anotherRelation },
  ]
  const planted = new Map<string, { kind: string; label: string; truth: string }>()
  for (const { name, ofOther, slip } of slips) {
    const open = records.filter(({ id, label }) => !planted.has(id) && (label === 'Other') === ofOther)
    for (const { id, label } of shuffled(open, random).slice(0, plantedOfEach))
      planted.set(id, { kind: name, label: slip(label), truth: label })
  }

  const project = join(scratchFolder(), 'planted.relata')
  const noisy = records.map((record) => ({ ...record, label: planted.get(record.id)?.label ?? record.label }))
  relata('import', project, fileOf(noisy), '--split', 'train')
  const { suspects, left } = relata<SuspectQueue>('suspects', project, '--limit', '1000')
  const foundIn = (first: number) => suspects.slice(0, first).filter(({ id }) => planted.has(id!))

  yield {
    measure: `Wrong labels planted among ${records.length}`,
    value: `${planted.size}, so ${percent(planted.size, records.length)} of a random sample; the queue holds ${left}`,
  }
  for (const first of [100, planted.size, 1000]) {
    const found = foundIn(first).length
    yield {
      measure: `The first ${first} suspects`,
      value: `${percent(found, first)} are planted, which is ${percent(found, planted.size)} of those`,
    }
  }
  for (const { name } of slips) {
    const found = foundIn(1000).filter(({ id }) => planted.get(id!)!.kind === name).length
    yield { measure: `Planted as ${name}: among the first 1000`, value: percent(found, plantedOfEach) }
  }
  const mended = foundIn(1000).filter(({ id, proposed: { relation, reversed } }) => {
    const answer = relation === null ? 'Other' : `${relation}(${reversed ? 'e2,e1' : 'e1,e2'})`
    return answer === planted.get(id!)!.truth
  })
  yield {
    measure: 'Of those found, the model proposes the original label',
    value: percent(mended.length, foundIn(1000).length),
  }
}
