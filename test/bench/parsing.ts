/** Accuracy on the test set of UD English EWT from gold tokens, and speed against spaCy's small model. */
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { parse } from '../../main/language/syntax/index.ts'
import { bareTokens, evaluate, readTreebank, type GoldSentence } from '../../scripts/train/syntax/treebank.ts'

interface Result {
  measure: string
  value: string
  target?: string
}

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

function spacySeconds(...batches: (readonly GoldSentence[])[]) {
  const peer = join(import.meta.dirname, 'peers', 'spacy_parse.py')
  const { status, stdout } = spawnSync(process.env.RELATA_PYTHON ?? 'python3', [peer], {
    input: JSON.stringify(batches.map((batch) => batch.map((rows) => rows.map(({ form }) => form)))),
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' },
    encoding: 'utf8',
  })
  return status === 0 ? (JSON.parse(stdout) as { version: string; seconds: number }) : undefined
}

export async function parsing(dataFolder: string): Promise<Result[]> {
  const read = (part: string) => readTreebank(join(dataFolder, 'ud-english-ewt', `en_ewt-ud-${part}.conllu`))
  const [warmUp, sentences] = [read('dev').slice(0, 500), read('test')]
  const ours = ourSeconds(warmUp, sentences)
  const spacy = spacySeconds(warmUp, sentences)
  const rate = (seconds: number) => Math.round(sentences.flat().length / seconds).toLocaleString('en')
  return [
    ...evaluate(parse, sentences).map(({ measure, percent }) => ({
      measure: `${measure} on EWT test`,
      value: percent.toFixed(1),
      target: targets[measure],
    })),
    {
      measure: "Tagging and parsing speed, as a ratio to spaCy's en_core_web_sm",
      value: spacy
        ? `${(spacy.seconds / ours).toFixed(2)} (${rate(ours)} tokens/s against ${rate(spacy.seconds)}, spaCy ${spacy.version})`
        : 'not measured: set RELATA_PYTHON to a Python that has spaCy and en_core_web_sm',
      target: '≥ 1',
    },
  ]
}
