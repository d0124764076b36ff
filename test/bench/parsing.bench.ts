/** Accuracy on the test set of UD English EWT from gold tokens, and speed against spaCy's small model. */
import { join } from 'node:path'
import { parse } from '../../main/language/syntax/index.ts'
import { bareTokens, evaluate, readTreebank, type GoldSentence } from '../../scripts/train/syntax/treebank.ts'
import { peer, withoutPeer, type Row } from './bench.ts'

const targets: Record<string, string> = { UAS: '≥ 84.4', LAS: '≥ 81.1' }

/** Each side is timed in CPU seconds, after a warm-up on other sentences. */
function ourSeconds(warmUp: readonly GoldSentence[], sentences: readonly GoldSentence[]): number {
  for (const { text, tokens } of warmUp.map(bareTokens)) parse(text, tokens)
  const inputs = sentences.map(bareTokens)
  const start = process.cpuUsage()
  for (const { text, tokens } of inputs) parse(text, tokens)
  const { user, system } = process.cpuUsage(start)
  return (user + system) / 1e6
}

const formsOf = (sentences: readonly GoldSentence[]) => sentences.map((rows) => rows.map(({ form }) => form))

export default async function* parsing(dataFolder: string): AsyncIterable<Row> {
  const read = (part: string) => readTreebank(join(dataFolder, 'ud-english-ewt', `en_ewt-ud-${part}.conllu`))
  const [warmUp, sentences] = [read('dev').slice(0, 500), read('test')]
  const ours = ourSeconds(warmUp, sentences)
  for (const { measure, percent } of evaluate(parse, sentences))
    yield { measure: `${measure} on EWT test`, value: percent.toFixed(1), target: targets[measure] }

  const spacy = peer<{ version: string; seconds: number }>('spacy_parse.py', [warmUp, sentences].map(formsOf))
  const rate = (seconds: number) => Math.round(sentences.flat().length / seconds).toLocaleString('en')
  yield {
    measure: "Tagging and parsing speed, as a ratio to spaCy's en_core_web_sm",
    value: spacy
      ? `${(spacy.seconds / ours).toFixed(2)} (${rate(ours)} tokens/s against ${rate(spacy.seconds)}, spaCy ${spacy.version})`
      : withoutPeer('spaCy and en_core_web_sm'),
    target: '≥ 1',
  }
}
