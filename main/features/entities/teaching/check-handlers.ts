/** The Entities queue: dealing sentences, and saving their checks. */
import { RelataError } from '../../../../shared/errors.ts'
import type { SentenceToCheck } from '../../../../shared/views/teaching.ts'
import { findSentenceToMark, needsMarkingBy } from '../../../store/campaigns/sentence-shares.ts'
import { readHeading } from '../../../store/campaigns/share-file.ts'
import { requireRow } from '../../../store/database/errors.ts'
import { countChecks, skipSentence, unskipSentences } from '../../../store/entities/checks.ts'
import { listOwnTypes } from '../../../store/entities/types.ts'
import { act } from '../../../store/history/history.ts'
import {
  areLatestChecksGuided,
  findNextTestSentence,
  isTestSentence,
  isWaitingSentence,
  listLatestSentences,
  listTrainingSentences,
  sentenceExists,
} from '../../../store/labels/sentence-queue.ts'
import type { Store } from '../../../store/store.ts'
import { saveOwnCheck } from '../../campaigns/sentences/reconcile.ts'
import type { Handlers, Session } from '../../session.ts'
import { viewSentence } from './sentence-view.ts'

/** A test sentence follows this many to learn from. */
const checksBetweenTests = 4

export const checkHandlers = {
  'checks.next'(session) {
    const { store, teacher } = session
    const testIsDue = areLatestChecksGuided(store, checksBetweenTests)
    const sentenceId =
      findSentenceToMark(store, session.annotator()) ??
      (testIsDue ? findNextTestSentence(store) : undefined) ??
      teacher.queue.find((id) => isWaitingSentence(store, id) && !isTestSentence(store, id)) ??
      listTrainingSentences(store, 1)[0] ??
      findNextTestSentence(store)
    return sentenceId === undefined ? null : showSentence(session, sentenceId)
  },
  'checks.sentence': (session, { sentenceId }) =>
    sentenceExists(session.store, sentenceId) ? showSentence(session, sentenceId) : null,
  async 'checks.guess'({ store, teacher }, { sentenceId }) {
    const guesses = isTestSentence(store, sentenceId) ? undefined : await teacher.guess(sentenceId)
    return viewSentence(store, sentenceId, guesses).mentions
  },
  'checks.save'({ store, annotator }, { sentenceId, mentions }) {
    const types = listOwnTypes(store)
    const unknown = mentions.find(({ type }) => !types.includes(type))
    if (unknown)
      throw new RelataError('not-found', `The project has no entity type called "${unknown.type}".`)
    if (types.length === 0)
      throw new RelataError('bad-input', 'Name an entity type before you check a sentence.')
    actOnSentence(store, sentenceId, 'check a sentence', () => {
      saveOwnCheck(store, sentenceId, { annotator: annotator(), types, mentions })
    })
  },
  'checks.skip': ({ store }, { sentenceId }) =>
    actOnSentence(store, sentenceId, 'skip a sentence', () => skipSentence(store, sentenceId)),
  'checks.unskip': ({ store }) =>
    act(store, { title: 'ask the skipped sentences again', subject: { kind: 'corpus' } }, () =>
      unskipSentences(store),
    ),
  'checks.trail': ({ store }, { limit }) => listLatestSentences(store, limit),
  'checks.counts': ({ store }) => countChecks(store),
} satisfies Handlers<Session>

/** A sentence of a share's overlap comes with no guess, and without the other annotator's mentions. */
function showSentence({ store, teacher, annotator }: Session, sentenceId: number): SentenceToCheck {
  const view = viewSentence(store, sentenceId, teacher.recallGuesses(sentenceId))
  if (readHeading(store)) return { ...view, independent: true }
  if (!needsMarkingBy(store, sentenceId, annotator())) return view
  return { ...view, independent: true, blind: true, checked: false, mentions: [] }
}

function actOnSentence(store: Store, sentenceId: number, title: string, work: () => void): void {
  requireRow(sentenceExists(store, sentenceId) ? sentenceId : undefined, 'sentence')
  act(store, { title, subject: { kind: 'sentence', sentenceId } }, work)
}
