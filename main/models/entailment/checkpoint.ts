/** An entailment checkpoint, whose answers are cached on disk by premise and hypothesis. */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { SequenceClassifier } from '../../language/encoder/classifier.ts'
import { VectorCache } from '../../language/encoder/vector-cache.ts'
import { pause } from '../../math/pacing.ts'
import type { Question } from './questions.ts'

/** The answers are stored after this many questions, so that stopping loses little. */
const questionsPerStep = 64

const makeKey = ({ premise, hypothesis }: Question) => `${premise}\n${hypothesis}`

export class EntailmentCheckpoint implements Disposable {
  readonly #classifier: SequenceClassifier
  readonly #cache: VectorCache
  /** The position of "entailment" among the labels. The others are "not entailment", or "neutral" and "contradiction". */
  readonly #label: number

  constructor(name: string, options?: { quantised?: boolean }) {
    using stack = new DisposableStack()
    this.#classifier = stack.use(new SequenceClassifier(name, options))
    const { labels, identity } = this.#classifier
    this.#label = labels.findIndex((label) => /^entail/i.test(label))
    if (this.#label < 0 || labels.length < 2)
      throw new RelataError(
        'bad-input',
        `${name} is not an entailment model: none of its labels is “entailment”.`,
      )
    this.#cache = new VectorCache(`entailment\n${identity}`)
    stack.move()
  }

  /** The log-odds of entailment, if the question has been answered. */
  lookUp(question: Question): number | undefined {
    return this.#cache.get(makeKey(question))?.[0]
  }

  /** Answers the questions that have no answer yet. */
  async answer(questions: readonly Question[], context?: WorkContext): Promise<void> {
    const open = [...new Map(questions.map((question) => [makeKey(question), question]))]
      .filter(([, question]) => this.lookUp(question) === undefined)
      // Questions of like length need little padding in a batch.
      .sort(([one], [other]) => one.length - other.length)
    for (let done = 0; done < open.length; done += questionsPerStep) {
      if (context) await pause(context)
      const step = open.slice(done, done + questionsPerStep)
      const rows = await this.#classifier.logits(
        step.map(([, { premise, hypothesis }]) => ({ first: premise, second: hypothesis })),
      )
      this.#cache.add(step.map(([key], index) => [key, Float32Array.of(this.#toLogOdds(rows[index]!))]))
    }
  }

  #toLogOdds(logits: Float32Array): number {
    const others = [...logits].filter((_, index) => index !== this.#label)
    const highest = Math.max(...others)
    const total = others.reduce((sum, logit) => sum + Math.exp(logit - highest), 0)
    return logits[this.#label]! - highest - Math.log(total)
  }

  [Symbol.dispose](): void {
    this.#classifier[Symbol.dispose]()
    this.#cache[Symbol.dispose]()
  }
}
