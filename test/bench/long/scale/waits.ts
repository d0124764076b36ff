/** What the window asks of an open project, and how long it waits. Every answer is copied, as it is on its way there. */
import type { Workspace } from '../../../../main/features/workspace.ts'
import type { InputOf, ResultOf, workspaceApi } from '../../../../shared/api/index.ts'
import type { SentenceFilter } from '../../../../shared/views/corpus.ts'
import type { Queue } from '../../../../shared/views/labelling.ts'
import { classOn } from './build.ts'

/** Times one wait, under a name that may follow from what came of it. */
export type Clock = <Result>(
  measure: string | ((result: Result) => string),
  work: () => Promise<Result>,
) => Promise<Result>

const relation = 'born'

const searches: Record<string, SentenceFilter> = {
  'a rare word': { query: 'Kibworth' },
  'a common word': { query: 'was' },
  'a phrase': { query: '"of the"' },
  'the beginning of a word': { query: 'wr*' },
  'a word in the test split': { query: 'the', split: 'test' },
  'a word and a label': { query: 'the', relation: null },
  'no hit': { query: 'zzyzx' },
}

export function windowOn(workspace: Workspace, clock: Clock) {
  const ask = async <Name extends keyof typeof workspaceApi>(
    name: Name,
    input: InputOf<Name>,
  ): Promise<ResultOf<Name>> => structuredClone(await workspace.invoke(name, input))
  const askAll = (...names: (keyof typeof workspaceApi)[]) => Promise.all(names.map((name) => ask(name, {})))
  const statusBar = () => askAll('history.state', 'label.counts', 'shares.own', 'live.status')
  const next = async (queue: Queue) => (await ask('label.next', { queue })).pair!
  const search = (filter: SentenceFilter, after?: number) =>
    ask('corpus.search', { filter, after, limit: 100 })

  return {
    /** All that the shell, the Label screen and the Corpus screen ask before they can be used. */
    open: (path: string) =>
      clock('Opening', async () => {
        await ask('project.open', { path })
        await askAll('project.current', 'preferences.get', 'jobs.list', 'relations.list', 'live.curve')
        await Promise.all([statusBar(), ask('corpus.summary', {}), ask('corpus.documents', { limit: 100 })])
        await next({ kind: 'smart' })
      }),

    async label() {
      await clock('Next pair of a search', () => next({ kind: 'search', query: 'was' }))
      const pair = await clock(
        ({ blind }) => (blind ? 'Next test pair' : 'Next pair in the smart order'),
        () => next({ kind: 'smart' }),
      )
      await clock('Saving a label', async () => {
        await ask('label.save', { pairId: pair.pairId, relationClasses: [classOn(pair)], origin: 'typed' })
        await Promise.all([statusBar(), ask('live.curve', {})])
      })
    },

    entities: () =>
      clock('Next sentence of the Entities queue', () =>
        askAll('types.list', 'checks.counts', 'checks.next'),
      ),

    async search() {
      for (const [name, filter] of Object.entries(searches))
        await clock(`Search: ${name}`, () => search(filter))
      const { sentences } = await ask('corpus.summary', {})
      await clock('Search: a page halfway', () => search({ query: 'was' }, Math.floor(sentences / 2)))
    },

    async facts() {
      await clock('Facts queue', async () => {
        const [[first]] = await Promise.all([
          ask('facts.list', { relation, status: 'pending', offset: 0, limit: 200 }),
          ask('facts.summary', { relation }),
          ask('facts.reviewed', { relation }),
          ask('facts.checks', { relation }),
          ask('facts.patterns', { relation }),
        ])
        await ask('facts.detail', { factId: first.id })
      })
    },
  }
}
