/** What everything downstream of a reader takes for granted. */
import assert from 'node:assert/strict'
import { corpusItem, type CorpusItem, type DocumentRecord } from '../../shared/corpus.ts'
import { relationName } from '../../shared/relations.ts'
import { contains, type Span } from '../../shared/text.ts'

export function assertSound(item: CorpusItem): void {
  corpusItem.parse(item)
  if (item.kind === 'document') assertSoundDocument(item.document)
  if (item.kind === 'fact') relationName.parse(item.fact.relation)
}

function assertSoundDocument({ text, sentences = [], mentions, pairs, markup = [] }: DocumentRecord): void {
  const whole = { start: 0, end: text.length }
  const assertInOrder = (spans: readonly Span[], within: Span, what: string) =>
    spans.forEach((span, at) => {
      assert(span.start <= span.end && contains(within, span), `a ${what} is out of bounds`)
      assert(span.start >= (spans[at - 1]?.start ?? 0), `a ${what} is out of order`)
    })
  assertInOrder(sentences, whole, 'sentence')
  for (const mark of markup) assertInOrder([mark], whole, 'mark')
  for (const { tokens = [], ...sentence } of sentences) {
    assertInOrder(tokens, sentence, 'token')
    for (let { head = -1 } of tokens) {
      for (let steps = 0; head >= 0; head = tokens[head]!.head ?? -1)
        assert(head < tokens.length && steps++ < tokens.length, 'the heads lead to no root')
    }
  }
  for (const { spans } of mentions) {
    assertInOrder(spans, whole, 'mention')
    for (const { start, end } of spans) assert(start < end, 'a mention is empty')
  }
  for (const { e1, e2, labels } of pairs) {
    assert(mentions[e1] && mentions[e2], 'a pair cites no mention')
    for (const { relation } of labels) relationName.nullable().parse(relation)
  }
}
