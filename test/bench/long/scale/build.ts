/** Making a project as a user would, a stage at a time. What is done is kept, so a later run goes on from there. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Workspace } from '../../../../main/features/workspace.ts'
import type { RelationClass } from '../../../../shared/relations.ts'
import type { PairView } from '../../../../shared/views/labelling.ts'
import { scratchFolder } from '../../../support/files.ts'
import { writeCopies } from './copies.ts'
import { textsOf, writeCorpus } from './corpus.ts'
import { meteredWorkspace, type Cost } from './metered.ts'
import { folderOf, projectOf } from './sizes.ts'

const labelsGiven = 400

/** With `quick`, a larger project repeats an analysed one of this size. */
const mostAnalysed = 100_000

const seeds = [
  { head: 'Grace Aguilar', tail: 'Hackney' },
  { head: 'Henry Alford', tail: 'London' },
  { head: 'John Abercrombie', tail: 'Aberdeen' },
  { head: 'John Aikin', tail: 'Kibworth' },
  { head: 'William Harrison Ainsworth', tail: 'Manchester' },
]

const relations = [
  { name: 'born', headTypes: ['Person'], tailTypes: ['Place'] },
  { name: 'member', headTypes: ['Person'], tailTypes: ['Organisation'] },
]

/** A stand-in for the annotator, which goes by the types and the word before the second mention. */
export function classOn({ text, first, second }: PairView): RelationClass {
  const isTied = /\b(at|in|of) $/.test(text.slice(0, second.spans[0].start))
  const relation = relations.find(({ tailTypes }) => tailTypes.includes(second.type))
  return { relation: isTied && relation && first.type === 'Person' ? relation.name : null, reversed: false }
}

async function label(workspace: Workspace) {
  for (const relation of relations) await workspace.invoke('relations.add', relation)
  for (let count = 0; count < labelsGiven; count++) {
    const pair = (await workspace.invoke('label.next', { queue: { kind: 'smart' } })).pair!
    await workspace.invoke('label.save', {
      pairId: pair.pairId,
      relationClasses: [classOn(pair)],
      origin: 'typed',
    })
  }
}

async function bootstrap(workspace: Workspace) {
  await workspace.invoke('facts.seed', { relation: 'born', pairs: seeds })
  await workspace.invoke('facts.round', { relation: 'born' })
}

const stages: Record<string, (workspace: Workspace, corpus: string) => Promise<unknown>> = {
  Import: (workspace, corpus) => workspace.invoke('import.run', { paths: [corpus] }),
  Analysis: (workspace) => workspace.invoke('corpus.analyse', {}),
  'Finding the mentions of a term list': (workspace) =>
    workspace.invoke('mentions.find', {
      kind: 'terms',
      terms: ['poet', 'novelist', 'historian', 'dramatist', 'clergyman'],
      matchCase: false,
      type: 'Occupation',
    }),
  Labelling: label,
  'A round of bootstrapping': bootstrap,
}

/** Writes the analysed corpus as a `relata` export, as often as it takes to reach so many sentences. */
async function writeAnalysedCorpus(dataFolder: string, corpus: string, sentences: number) {
  const [texts, exported] = [scratchFolder(), join(scratchFolder(), 'analysed.jsonl')]
  writeCorpus(texts, textsOf(dataFolder, mostAnalysed))
  const { workspace } = meteredWorkspace()
  try {
    await workspace.invoke('project.create', { path: join(scratchFolder(), 'analysed.relata') })
    await stages.Import(workspace, texts)
    await stages.Analysis(workspace, texts)
    await workspace.invoke('export.run', { path: exported, format: 'relata' })
  } finally {
    await workspace.close()
  }
  mkdirSync(corpus)
  await writeCopies(exported, join(corpus, 'copies.jsonl'), Math.round(sentences / mostAnalysed))
}

/** Gives the cost of each stage, which is that of an earlier run where `isKept`. */
export async function* build(dataFolder: string, sentences: number, quick = false) {
  const folder = folderOf(sentences)
  const [record, corpus] = [join(folder, 'costs.json'), join(folder, 'corpus')]
  // Null for a stage that was begun.
  const costs: Partial<Record<string, Cost | null>> = existsSync(record)
    ? JSON.parse(readFileSync(record, 'utf8'))
    : {}
  const { workspace, costOf } = meteredWorkspace()
  if (!costs.Import) {
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })
    if (quick && sentences > mostAnalysed) await writeAnalysedCorpus(dataFolder, corpus, sentences)
    else writeCorpus(corpus, textsOf(dataFolder, sentences))
  }
  try {
    await workspace.invoke(costs.Import ? 'project.open' : 'project.create', { path: projectOf(sentences) })
    for (const [stage, work] of Object.entries(stages)) {
      const kept = costs[stage]
      const note = (cost: Cost | null) =>
        writeFileSync(record, JSON.stringify(Object.assign(costs, { [stage]: cost })))
      note(kept ?? null)
      const cost = kept ?? { ...(await costOf(() => work(workspace, corpus))), isPartial: kept === null }
      note(cost)
      yield { stage, cost, isKept: Boolean(kept) }
    }
  } finally {
    await workspace.close()
  }
}
