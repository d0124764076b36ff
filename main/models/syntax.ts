/** A pair's text as a tree, for the models that read syntax. */
import { hash } from 'node:crypto'
import { overlaps, type Span, type Token } from '../../shared/text.ts'
import { boundedMemo } from '../language/memo.ts'
import { parse } from '../language/syntax/index.ts'
import { soundTree } from '../language/syntax/trees.ts'
import { tokenise } from '../language/tokens.ts'
import type { Instance } from './learner.ts'

export type ParsedToken = Token & Required<Pick<Token, 'lemma' | 'upos' | 'xpos' | 'head' | 'deprel'>>

const isParsed = (token: Token): token is ParsedToken =>
  [token.lemma, token.upos, token.xpos, token.head, token.deprel].every((value) => value !== undefined)

/** A sentence is met again in each of its pairs, and in each fit of a curve or a cross-validation. */
const parses = boundedMemo<readonly ParsedToken[]>(12_000)

/** The tokens as one tree, parsed now where they have not been. A second sentence hangs from the first one's root. */
export function parsedTokens({ text, tokens }: Instance): readonly ParsedToken[] {
  if (tokens?.every(isParsed)) {
    const heads = soundTree(tokens.map(({ head }) => head))
    return tokens.map((token, index) => ({ ...token, head: heads[index]! }))
  }
  const key = hash('sha1', JSON.stringify([text, tokens]), 'base64')
  return parses(key, () => parse(text, tokens ?? tokenise(text)).filter(isParsed))
}

/** The index of a span's token that is nearest the root, the last of equals. A span of no token takes the one before it. */
export function headOf(tokens: readonly ParsedToken[], span: Span): number {
  const inside = [...tokens.keys()].filter((index) => overlaps(tokens[index]!, span))
  const depths = inside.map((index) => ancestry(tokens, index).length)
  const before = tokens.findLastIndex(({ start }) => start <= span.start)
  return inside[depths.lastIndexOf(Math.min(...depths))] ?? Math.max(0, before)
}

/** A token, its head, and so on up to the root. */
export function ancestry(tokens: readonly ParsedToken[], index: number): number[] {
  const line: number[] = []
  for (let at = index; at >= 0 && at < tokens.length; at = tokens[at]!.head) line.push(at)
  return line
}

/** The way from one token to another: `up` to their lowest common ancestor, the `top`, and `down` from it. */
export function pathBetween(tokens: readonly ParsedToken[], from: number, to: number) {
  const [rising, falling] = [ancestry(tokens, from), ancestry(tokens, to)]
  const top = rising.find((index) => falling.includes(index)) ?? from
  return {
    up: rising.slice(0, Math.max(0, rising.indexOf(top))),
    top,
    down: falling.slice(0, Math.max(0, falling.indexOf(top))).reverse(),
  }
}
