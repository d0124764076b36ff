/** Adjudicating pairs and sentences, any number of them in one step of the history. */
import { RelataError } from '../../../shared/errors.ts'
import { findMajority } from '../../../shared/majority.ts'
import { voteOnMentions } from '../../../shared/markings.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import type { Annotation, SentenceDisagreement, Settlement } from '../../../shared/views/campaigns.ts'
import type { MarkedSpan } from '../../../shared/views/teaching.ts'
import { createAnnotationUpdater, disputedIds, readAnnotations } from '../../store/campaigns/annotations.ts'
import { spellAnnotator } from '../../store/campaigns/names.ts'
import { act } from '../../store/history/history.ts'
import { saveLabels } from '../../store/labels/labels.ts'
import type { Store } from '../../store/store.ts'
import { listSentenceDisagreements } from './sentences/disputes.ts'
import { saveAsCheck } from './sentences/reconcile.ts'

/** If it names neither pairs nor sentences, it is for every disagreement, or `only` those of one kind. */
interface Request {
  readonly pairIds?: readonly number[]
  readonly sentenceIds?: readonly number[]
  readonly only?: 'pairs' | 'sentences'
  readonly annotator: string
}

/** How each disagreement is decided. One that gets no answer stays open. */
interface Rule {
  readonly pair?: (annotations: readonly Annotation[], pairId: number) => readonly RelationClass[] | undefined
  readonly sentence?: (disagreement: SentenceDisagreement) => readonly MarkedSpan[] | undefined
}

function choose<Item>(
  open: readonly Item[],
  getId: (item: Item) => number,
  ids: readonly number[],
  what: string,
): Item[] {
  return [...new Set(ids)].map((id) => {
    const item = open.find((each) => getId(each) === id)
    if (item === undefined)
      throw new RelataError('not-found', `${what} ${id} is not among the disagreements.`)
    return item
  })
}

function chooseDisagreements(store: Store, { pairIds, sentenceIds, only }: Request) {
  const pairs = only === 'sentences' || (sentenceIds && !pairIds) ? [] : disputedIds(store)
  const sentences = only === 'pairs' ? [] : listSentenceDisagreements(store).items
  if (!pairIds && !sentenceIds) return { pairs, sentences }
  return {
    pairs: choose(pairs, (id) => id, pairIds ?? [], 'Pair'),
    sentences: choose(sentences, ({ sentenceId }) => sentenceId, sentenceIds ?? [], 'Sentence'),
  }
}

function adjudicate(store: Store, request: Request, rule: Rule): Settlement {
  const { pairs, sentences } = chooseDisagreements(store, request)
  const annotator = spellAnnotator(store, request.annotator)
  const update = createAnnotationUpdater(store)
  const writes = [
    ...pairs.map((pairId) => {
      const relationClasses = rule.pair?.(update(readAnnotations(store, pairId)), pairId)
      return (
        relationClasses && (() => saveLabels(store, pairId, relationClasses, { annotator, origin: 'typed' }))
      )
    }),
    ...sentences.map((sentence) => {
      const [mentions, types = []] = [rule.sentence?.(sentence), sentence.markings[0]?.types]
      return (
        mentions &&
        (() => saveAsCheck(store, sentence.sentenceId, { annotator, types, mentions: [...mentions] }, true))
      )
    }),
  ].filter((write) => write !== undefined)
  act(
    store,
    { title: `settle ${plural(writes.length, 'disagreement')}`, subject: { kind: 'corpus' } },
    () => {
      for (const write of writes) write()
    },
  )
  return { settled: writes.length, ties: pairs.length + sentences.length - writes.length }
}

/** `side` is the annotator who was right, or else the pairs' classes. Gives the number that were settled. */
export function settle(
  store: Store,
  request: Request & { readonly side: string | readonly RelationClass[] },
): number {
  const { side, pairIds, sentenceIds } = request
  if (typeof side !== 'string') return adjudicate(store, request, { pair: () => side }).settled
  const right = spellAnnotator(store, side)
  function findOwn<Said extends { annotator: string }>(said: readonly Said[], item: string) {
    const own = said.find(({ annotator }) => annotator === right)
    if (!own && (pairIds ?? sentenceIds))
      throw new RelataError('not-found', `${item} has no label by "${right}".`)
    return own
  }
  const { settled } = adjudicate(store, request, {
    pair: (annotations, pairId) => findOwn(annotations, `Pair ${pairId}`)?.verdicts,
    sentence: ({ markings, sentenceId }) => findOwn(markings, `Sentence ${sentenceId}`)?.mentions,
  })
  if (settled === 0) throw new RelataError('not-found', 'No disagreement has a label by that annotator.')
  return settled
}

/** Gives each pair the label that most of its annotators gave, and each sentence the mentions. A tie stays open. */
export const settleByMajority = (store: Store, request: Request): Settlement =>
  adjudicate(store, request, {
    pair: (annotations) => findMajority(annotations)?.verdicts,
    sentence({ markings }) {
      const { mentions, isTied } = voteOnMentions(markings)
      return isTied ? undefined : mentions
    },
  })

export function settleSentence(
  store: Store,
  sentenceId: number,
  mentions: readonly MarkedSpan[],
  annotator: string,
): void {
  adjudicate(store, { sentenceIds: [sentenceId], annotator }, { sentence: () => mentions })
}
