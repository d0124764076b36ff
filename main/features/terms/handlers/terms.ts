/** Term pairs: the table of methods, and a fit's answers and proposals. */
import { resolve } from 'node:path'
import { noEncoder } from '../../../../shared/encoders.ts'
import { plural } from '../../../../shared/text.ts'
import { isVectorFile, type TermFit, type TermSetup } from '../../../../shared/views/terms.ts'
import { settingFields } from '../../common/settings.ts'
import { findSetupObstacle, listChoices } from '../choices.ts'
import type { FitSummary } from '../fit.ts'
import { needsVectors, sharedSettings } from '../plan.ts'
import { isOutdated, rowKey, termTable } from '../table.ts'
import { absoluteEncoder } from '../../../language/encoder/checkpoint.ts'
import { getTermMethod, termMethods } from '../../../models/terms/catalogue.ts'
import { act } from '../../../store/history/history.ts'
import { countSupport, factsFingerprint } from '../../../store/terms/known-facts.ts'
import { insertProposals } from '../../../store/terms/proposals.ts'
import { readRelations, relationNamed, relationViews } from '../../../store/corpus/relations.ts'
import { readSettings } from '../../../store/settings.ts'
import type { Store } from '../../../store/store.ts'
import { deleteTermScores } from '../../../store/terms/term-scores.ts'
import type { Handlers, Session } from '../../session.ts'
import { notFitted } from '../warm-fit.ts'

const absoluteSource = (source: string) => (source && isVectorFile(source) ? resolve(source) : source)

/** Completes a request for a job: makes its paths absolute, and adds the project's encoder unless another is named. */
function buildRequest<Input extends Omit<TermSetup, 'method'>>(store: Store, input: Input) {
  const own = readSettings(store).encoder
  const { encoder = own === noEncoder ? undefined : own, tailVectors } = input.settings
  const settings = {
    ...input.settings,
    ...(typeof encoder === 'string' && { encoder: absoluteEncoder(encoder) }),
    ...(typeof tailVectors === 'string' && { tailVectors: absoluteSource(tailVectors) }),
  }
  return { ...input, project: store.path, vectors: input.vectors && absoluteSource(input.vectors), settings }
}

/** Where a method needs vectors and none are named, it gets those that suit the relation, with their settings. */
function withVectors<Input extends Omit<TermSetup, 'method'> & { method?: string }>(
  store: Store,
  relation: string | undefined,
  input: Input,
): Input {
  const { method, vectors, settings } = input
  if (vectors !== undefined || !method || !relation || !needsVectors(getTermMethod(method))) return input
  const { suggested } = listChoices(store, relationNamed(store, relation))
  const namesEncoder = settings.encoder !== undefined && settings.encoder !== noEncoder
  return {
    ...input,
    vectors: namesEncoder ? 'encoder' : suggested.vectors,
    settings: { ...suggested.settings, ...settings },
  }
}

function listRelations(store: Store) {
  const support = new Map(readRelations(store).map(({ id, name }) => [name, countSupport(store, id)]))
  return relationViews(store)
    .map((relation) => ({ ...relation, facts: support.get(relation.name) ?? 0 }))
    .filter(({ removed, facts }) => !removed && facts > 0)
}

const buildView = (store: Store, { relationId, fingerprint, ...fit }: FitSummary): TermFit => ({
  ...fit,
  stale: fingerprint !== factsFingerprint(store, relationId),
})

export const terms = {
  'terms.methods': () => ({
    methods: termMethods.map((method) => {
      const { id, name, summary } = method
      return { id, name, summary, needsVectors: needsVectors(method), settings: settingFields(method) }
    }),
    settings: settingFields({ id: 'terms', settings: sharedSettings }),
  }),
  'terms.relations': ({ store }) => listRelations(store),
  'terms.choices': ({ store }, { relation }) => listChoices(store, relationNamed(store, relation)),
  'terms.check': ({ store }, input) =>
    findSetupObstacle(buildRequest(store, input), listChoices(store, relationNamed(store, input.relation))),
  'terms.score': ({ store, jobs }, input) =>
    jobs.run(
      { kind: 'terms', title: `Scoring ${input.method} on ${input.relation}` },
      'scoreTerms',
      buildRequest(store, withVectors(store, input.relation, input)),
    ),
  'terms.scoreAll': ({ store, jobs, changed }, input) =>
    jobs
      .run(
        { kind: 'terms', title: 'Scoring term-pair methods' },
        'scoreAllTerms',
        buildRequest(store, withVectors(store, input.relations?.[0] ?? listRelations(store)[0]?.name, input)),
      )
      // What was scored before a cancellation is kept.
      .finally(() => changed(['terms'])),
  'terms.table': ({ store }) => termTable(store),
  'terms.forget': ({ store }, { row, outdated }) =>
    deleteTermScores(
      store,
      (score) => !row || (rowKey(score) === rowKey(row) && isOutdated(score) === outdated),
    ),
  'terms.export': ({ store, jobs }, input) =>
    jobs.run({ kind: 'export', title: 'Writing the table' }, 'exportTerms', {
      ...input,
      project: store.path,
    }),

  'terms.fit': async ({ store, termFit }, input) =>
    buildView(store, await termFit.fit(buildRequest(store, withVectors(store, input.relation, input)))),
  'terms.fitted': ({ store, termFit: { summary } }) =>
    summary && readRelations(store).some(({ id }) => id === summary.relationId)
      ? buildView(store, summary)
      : null,
  'terms.search': ({ termFit }, input) => termFit.ask('searchTerms', input),
  'terms.explain': ({ termFit }, input) => termFit.ask('explainTerm', input),
  'terms.ask': ({ termFit }, input) => termFit.ask('askTerm', input),
  'terms.neighbours': ({ termFit }, input) => termFit.ask('termNeighbours', input),
  'terms.map': ({ termFit }, input) => termFit.ask('termMap', input),
  'terms.best': ({ termFit }, input) => termFit.ask('newTermPairs', input),
  async 'terms.propose'({ store, termFit }, input) {
    const pairs = await termFit.ask('newTermPairs', input)
    const fit = termFit.summary
    if (!fit) throw notFitted()
    const relation = relationNamed(store, fit.relation)
    const entry = {
      title: `propose ${plural(pairs.length, 'term pair')}`,
      subject: { kind: 'fact', relation: relation.name },
    } as const
    return act(store, entry, () => insertProposals(store, relation, fit.title, pairs))
  },
} satisfies Handlers<Session>
