/** A pair as the Label screen shows it. */
import { noRelation, type RelationClass } from '../../../../shared/relations.ts'
import { normalise } from '../../../../shared/text.ts'
import type { ArgumentView, PairView } from '../../../../shared/views/labelling.ts'
import { tokenise } from '../../../language/tokens.ts'
import { listAnnotators } from '../../../store/campaigns/annotations.ts'
import { readHeading } from '../../../store/campaigns/share-file.ts'
import { needsAnnotationBy } from '../../../store/campaigns/shares.ts'
import { sentenceRun } from '../../../store/corpus/browsing.ts'
import { buildExcerpt, getContextTokens, readPairContext } from '../../../store/corpus/excerpts.ts'
import { readEntityRecord } from '../../../store/entities/entities.ts'
import { mentionRow } from '../../../store/entities/mentions.ts'
import { getMark, listLabels, listMarks } from '../../../store/labels/labels.ts'
import { isTestPair } from '../../../store/labels/queues.ts'
import type { Store } from '../../../store/store.ts'
import type { Session } from '../../session.ts'

const contextSentences = 2
/** The most sentences that are shown between the two of a pair. */
const mostBetween = 50

export function viewPair(session: Session, pairId: number): PairView {
  const [store, own] = [session.store, session.annotator()]
  session.remarker.hold(pairId)
  const scene = readPairContext(store, pairId)
  const [first, last = first] = scene.sentences
  const around = (from: number, count: number) =>
    sentenceRun(store, first.document_id, from, count)
      .map(({ text }) => text)
      .join(' ')
  const before = Math.min(first.position, contextSentences)
  const isIndependent = needsAnnotationBy(store, pairId, own)
  const labels = isIndependent ? [] : getSaid(store, pairId)
  const doubts = listMarks(store, pairId).filter(
    (mark) => !isIndependent && mark.annotator !== own && (mark.unsure || mark.note),
  )
  const { skipped, unsure, note } = getMark(store, pairId, own)
  return {
    ...buildExcerpt(store, scene),
    before: around(first.position - before, before),
    after: around(last.position + 1, contextSentences),
    across:
      last === first
        ? undefined
        : {
            secondStart: last.offset,
            between: sentenceRun(
              store,
              first.document_id,
              first.position + 1,
              Math.min(last.position - first.position - 1, mostBetween),
            ).map(({ text }) => text),
          },
    entities: { first: findEntityName(store, scene.first), second: findEntityName(store, scene.second) },
    tokens: (getContextTokens(scene) ?? tokenise(scene.text)).map(({ start, end }) => ({ start, end })),
    blind: isIndependent || isTestPair(store, pairId),
    independent: isIndependent || readHeading(store) ? true : undefined,
    mine: labels
      .filter((label) => label.annotator === own)
      .map(({ relation, reversed }) => ({ relation, reversed })),
    others: labels
      .filter((label) => label.annotator !== own)
      .map(({ relation, reversed, annotator }) => ({ relation, reversed, annotator })),
    mark: { skipped, unsure, note },
    doubts: doubts.length > 0 ? doubts.map(({ annotator, note }) => ({ annotator, note })) : undefined,
  }
}

/** A pair's labels, and the "no relation" of annotators whose files passed over it. */
function getSaid(store: Store, pairId: number): (RelationClass & { annotator: string })[] {
  const labels = listLabels(store, pairId)
  const silent = listAnnotators(store, pairId).filter(
    (name) => !labels.some((label) => label.annotator === name),
  )
  return [...labels, ...silent.map((annotator) => ({ ...noRelation, annotator }))]
}

/** The name of the entity whose chain a mention has joined, unless the mention says that itself. */
function findEntityName(store: Store, { mentionId, text }: ArgumentView): string | undefined {
  const mention = mentionRow(store, mentionId)
  if (mention.form === null && mention.linked_by === null) return undefined
  const { name } = readEntityRecord(store, mention.entity_id)
  return normalise(name) === normalise(text) ? undefined : name
}
