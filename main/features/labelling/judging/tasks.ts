/** The tasks of the process in which the project's entailment model stays warm. */
import type { WorkContext } from '../../../../shared/progress.ts'
import { relation as relationSchema, type Relation } from '../../../../shared/relations.ts'
import { openJudge, type Judge } from '../../../models/entailment/judge.ts'
import type { Judgements } from '../../../models/entailment/judgements.ts'
import { chooseShortlist, type Shortlist } from '../../../models/entailment/shortlist.ts'
import type { Instance } from '../../../models/learner.ts'
import { readInstance } from '../../../store/corpus/excerpts.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { pairExists } from '../../../store/labels/queues.ts'
import { Store } from '../../../store/store.ts'
import { createSingleCache } from '../../common/workbench-request.ts'
import { liveEntailment, type PairToJudge } from '../live/model.ts'

/** A request ends after about this long, so that a more pressing one can go next. */
const sliceMs = 400
/** The network reads about this many relation classes at a time. */
const batchSize = 6

interface JudgingRequest {
  readonly project: string
  readonly pairs: readonly PairToJudge[]
  /** Left out, they are the project's. */
  readonly relations?: readonly Relation[] | undefined
}

export function judgingTasks() {
  const cachedStore = createSingleCache<Store>()
  const cachedJudge = createSingleCache<Judge | undefined>((judge) => judge?.[Symbol.dispose]())

  return {
    /** Judges the first of the pairs, at least one, and gives their judgements. A pair that is gone has none. */
    async judgeSome(
      { project, pairs, ...given }: JudgingRequest,
      context: WorkContext,
    ): Promise<Judgements[]> {
      const store = cachedStore(project, () => new Store(project, { bulk: true }))
      const name = liveEntailment(store)
      const judge = cachedJudge(name, () => openJudge(name))
      if (!judge) return pairs.map(() => [])
      const relations = given.relations ?? readRelations(store)
      const results: Judgements[] = []
      const started = performance.now()
      while (results.length < pairs.length && performance.now() - started < sliceMs) {
        const batch = store.reading(() => readBatch(store, pairs.slice(results.length), relations))
        const read = batch.filter((pair) => pair !== undefined)
        const instances = read.map(({ instance }) => instance)
        const judged = await judge.judge(instances, relations, context, (index) => read[index]?.shortlist)
        results.push(...batch.map((pair) => (pair && judged[read.indexOf(pair)]) ?? []))
      }
      return results
    },

    /** Fails unless the checkpoint is an entailment model that runs. */
    async checkEntailment({ name }: { name: string }, context: WorkContext): Promise<void> {
      using judge = openJudge(name)
      const [first, second] = [
        { start: 0, end: 3, type: '' },
        { start: 8, end: 11, type: '' },
      ]
      await judge?.judge(
        [{ text: 'Ann met Bob.', first, second }],
        [relationSchema.parse({ name: 'met' })],
        context,
      )
    },
  }
}

function readBatch(store: Store, pairs: readonly PairToJudge[], relations: readonly Relation[]) {
  const batch: ({ instance: Instance; shortlist: Shortlist } | undefined)[] = []
  let classes = 0
  for (const { pairId, shortlist } of pairs) {
    const instance = pairExists(store, pairId) ? readInstance(store, pairId) : undefined
    const read = instance && { instance, shortlist: shortlist ?? chooseShortlist(instance, relations) }
    batch.push(read)
    classes += read?.shortlist.length ?? 0
    if (classes >= batchSize) break
  }
  return batch
}
