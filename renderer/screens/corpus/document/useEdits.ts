import { getTitle, type Relation } from '../../../../shared/relations.ts'
import { slice, squeeze } from '../../../../shared/text.ts'
import type { MentionView } from '../../../../shared/views/corpus.ts'
import { describeMarkedMentions } from '../../../../shared/views/mentions.ts'
import { call } from '../../../api/index.ts'
import { useRunCommand } from '../../../commands/index.ts'
import { useToasts } from '../../../widgets/index.ts'
import { classForChoice } from '../../labelling/choices.ts'
import type { MentionPair, Subject } from './selection.ts'
import type { Reader } from './useReader.ts'

export type Typable = Extract<Subject, { kind: 'words' | 'mention' }>

export const getText = (subject: Typable): string =>
  subject.kind === 'words' ? squeeze(slice(subject.sentence.text, subject.words)) : subject.mention.text

/** The changes that can be made to what is selected. Each is one step of the history. */
export function useEdits({ select, selection, sentenceAt }: Reader) {
  const toasts = useToasts()
  const run = useRunCommand()
  const undo = { label: 'Undo', run: () => run('history.undo') }
  const reporting =
    <Arguments extends unknown[]>(edit: (...given: Arguments) => Promise<unknown>) =>
    (...given: Arguments) =>
      void edit(...given).catch(toasts.error)

  return {
    giveType: reporting(async (subject: Typable, type: string) => {
      if (subject.kind === 'mention') {
        await call('mentions.update', { mentionId: subject.mention.id, type })
        return
      }
      const { sentence, words } = subject
      const { mentionId } = await call('mentions.add', { sentenceId: sentence.id, span: words, type })
      select({ head: selection.head, cursor: { position: sentence.position, mentionId } })
    }),

    markEverywhere: reporting(async (subject: Typable, type: string) => {
      // A correction in a test sentence must not teach the tagger through the term list.
      const sentenceId = selection.cursor && sentenceAt(selection.cursor.position)?.id
      select({ cursor: selection.cursor && { position: selection.cursor.position } })
      const marked = await call('mentions.markEverywhere', { text: getText(subject), type, sentenceId })
      const hasChanged = marked.mentions + marked.retyped + marked.replaced > 0
      toasts.show(describeMarkedMentions(marked), hasChanged ? undo : undefined)
    }),

    reject: reporting(async ({ id, text }: MentionView, everywhere: boolean) => {
      await call('mentions.reject', { mentionId: id, everywhere })
      toasts.show(`Rejected “${text}”${everywhere ? ' everywhere' : ''}.`, undo)
    }),

    /** With `whole`, the rest of the mention's chain goes too. */
    join: reporting(
      async (mention: MentionView, target: Pick<MentionView, 'id' | 'entityName'>, whole: boolean) => {
        await call('chains.join', { mentionId: mention.id, toMentionId: target.id, whole })
        select({ cursor: selection.cursor })
        toasts.show(`Joined “${whole ? mention.entityName : mention.text}” to ${target.entityName}.`, undo)
      },
    ),

    /** With `whole`, the chain stays together, and leaves the entity that it shares with other documents. */
    part: reporting(async ({ id, text, entityName }: MentionView, whole: boolean) => {
      await call('chains.part', { mentionId: id, whole })
      toasts.show(
        whole
          ? `This document’s ${entityName} is now an entity of its own.`
          : `Parted “${text}” from ${entityName}.`,
        undo,
      )
    }),

    relate: reporting(async (pair: MentionPair, relation: Relation, opposite: boolean) => {
      const { first, second } = pair
      const [head, tail] = classForChoice(relation, pair, opposite).reversed
        ? [second, first]
        : [first, second]
      const { isSealed } = await call('corpus.link', {
        headId: head.id,
        tailId: tail.id,
        relation: relation.name,
      })
      if (isSealed)
        toasts.show(`Labelled as ${getTitle(relation)}. The passage is sealed, so no arc is drawn.`, undo)
    }),

    denyRelation: reporting(({ first, second }: MentionPair) =>
      call('corpus.link', { headId: first.id, tailId: second.id, relation: null, denies: true }),
    ),

    removeArc: reporting(({ first, second }: MentionPair) =>
      call('corpus.link', { headId: first.id, tailId: second.id, relation: null }),
    ),
  }
}

export type Edits = ReturnType<typeof useEdits>
