import { limits } from '../../shared/limits.ts'
import type { Span } from '../../shared/text.ts'
import { abbreviationOf } from './abbreviations.ts'

export function splitSentences(text: string, keep: readonly Span[] = []): Span[] {
  const kept = new Uint8Array(keep.length > 0 ? text.length + 1 : 0)
  for (const { start, end } of keep) kept.fill(1, start + 1, end)
  const sentences: Span[] = []
  let from = 0
  const cut = (at: number) => {
    const part = text.slice(from, at)
    const start = from + part.length - part.trimStart().length
    const end = from + part.trimEnd().length
    if (start < end) sentences.push({ start, end })
    from = at
  }
  const reach = (at: number) => {
    while (at - from > limits.sentenceCharacters) {
      const space = text.slice(from, from + limits.sentenceCharacters).lastIndexOf(' ')
      let place = from + (space > 0 ? space : limits.sentenceCharacters)
      while (kept[place]) place++
      cut(place)
    }
    if (at > from) cut(at)
  }
  for (const match of text.matchAll(/\n[^\S\n]*\n|[.!?]+["'”’)\]_]*(?=\s)/g)) {
    const at = match.index + match[0].length
    if (kept[at]) continue
    if (match[0].startsWith('\n')) reach(at)
    else if (!/^\s*\p{Ll}/u.test(text.slice(at, at + 8))) {
      const word = /[\p{L}.]*$/u.exec(text.slice(Math.max(0, match.index - 12), match.index))?.[0] ?? ''
      if (!abbreviationOf(word)) reach(at)
    }
  }
  reach(text.length)
  return sentences
}
