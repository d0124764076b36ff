/**
 * FewRel's test layout: a JSON list of questions. Each has K examples of N relations as `meta_train`, and one query as
 * `meta_test`. The answers are a JSON list with an index into `meta_train` for each question.
 */
import { z } from 'zod'
import { episodeDesign, type EpisodeDesign } from '../../shared/episodes.ts'
import { fileError } from '../../shared/errors.ts'
import { plural, slice, type Span, type Token } from '../../shared/text.ts'
import { readFileSample, readText, writeText } from './common/files.ts'
import { listWords, tokenRange } from './common/tokens.ts'

interface Argument extends Span {
  readonly id: string | undefined
}

export interface EpisodeSentence {
  readonly text: string
  readonly tokens: readonly Token[] | undefined
  readonly head: Argument
  readonly tail: Argument
}

export interface WrittenEpisode {
  readonly support: readonly (readonly EpisodeSentence[])[]
  readonly queries: readonly EpisodeSentence[]
  /** The names of the support set's relations, if they are given away. */
  readonly relations: readonly string[] | undefined
}

/** The first question carries this under the key `relata`, so that the episodes can be drawn again for scoring. */
const origin = episodeDesign.extend({ fingerprint: z.string() })
type Origin = EpisodeDesign & { readonly fingerprint: string }

function toInstance({ text, tokens: given, head, tail }: EpisodeSentence) {
  const sentence = { start: 0, end: text.length, tokens: given && [...given] }
  const { tokens, words } = listWords(text, [sentence], [head, tail])
  const toEntity = (argument: Argument) => [
    slice(text, argument).toLowerCase(),
    argument.id ?? '',
    [[...tokens.keys()].slice(...tokenRange(tokens, argument))],
  ]
  return { tokens: words, h: toEntity(head), t: toEntity(tail) }
}

/** An episode becomes one question for each of its queries. */
export function writeEpisodes(
  path: string,
  episodes: Iterable<WrittenEpisode>,
  relata: Origin,
): Promise<void> {
  function* listPieces() {
    let isFirst = true
    for (const { support, queries, relations } of episodes) {
      const examples = support.map((sentences) => sentences.map(toInstance))
      for (const query of queries) {
        const question = { meta_train: examples, meta_test: toInstance(query), relation: relations }
        yield isFirst ? `[\n${JSON.stringify({ relata, ...question })}` : `,\n${JSON.stringify(question)}`
        isFirst = false
      }
    }
    yield '\n]\n'
  }
  return writeText(path, listPieces())
}

function parseOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

export async function readEpisodesOrigin(file: string): Promise<Origin> {
  const { text } = await readFileSample(file, undefined)
  const [, json = ''] = /^\s*\[\s*\{\s*"relata"\s*:\s*(\{[^{}]*\})/.exec(text) ?? []
  const found = origin.safeParse(parseOrUndefined(json)).data
  if (found) return found
  throw fileError({ file, cause: 'it is not a file of episodes as Relata wrote it.' })
}

/** Takes a JSON list, or one answer a line. */
export async function readEpisodeAnswers(file: string, questions: number, ways: number): Promise<number[]> {
  const answers = (await readText(file, {})).replace(/^\s*\[|\]\s*$/g, '').match(/[^\s,]+/g) ?? []
  const bad = answers.findIndex((answer) => !/^\d+$/.test(answer) || Number(answer) >= ways)
  if (bad >= 0)
    throw fileError({
      file,
      cause: `answer ${bad + 1} is "${answers[bad]?.slice(0, 40) ?? ''}", where a whole number from 0 to ${ways - 1} should be.`,
    })
  if (answers.length !== questions)
    throw fileError({
      file,
      cause: `it has ${plural(answers.length, 'answer')}, and the episodes have ${plural(questions, 'question')}.`,
    })
  return answers.map(Number)
}
