/** Turns a request into a plan: a term-pair method with checked settings, and the choice of its terms and vectors. */
import { basename } from 'node:path'
import { z } from 'zod'
import { encoderName, noEncoder, smallEncoder } from '../../../shared/encoders.ts'
import { RelataError } from '../../../shared/errors.ts'
import { isVectorFile, type TermSetup } from '../../../shared/views/terms.ts'
import { vectorSettings } from '../../language/vectors/training.ts'
import { advanced } from '../../models/learner.ts'
import { getTermMethod, termMethods } from '../../models/terms/catalogue.ts'
import type { TermMethod } from '../../models/terms/method.ts'
import { parseSettings, settingFields } from '../common/settings.ts'

const trained = vectorSettings.shape

export const sharedSettings = z.object({
  encoder: encoderName
    .default(smallEncoder.name)
    .describe('The encoder that turns each term’s name into a vector, if the vectors come from an encoder.'),
  terms: z
    .enum(['facts', 'types'])
    .default('facts')
    .describe(
      'Which terms can be heads and tails: those in the relation’s facts, or all terms of the same types in any fact or mention.',
    ),
  tailVectors: z
    .string()
    .default('')
    .meta({ file: true, ...advanced })
    .describe(
      'A separate source of vectors for the tails: spelling, lsa, word2vec, encoder or a file. If empty, tails use the same source as heads.',
    ),
  fallback: z
    .enum(['none', 'spelling'])
    .default('none')
    .meta(advanced)
    .describe(
      'What a term gets if the source has no vector for it: none, which leaves it out, or one from its spelling.',
    ),
  // RESCAL and TransE have dimensions and epochs of their own.
  vectorDimensions: trained.dimensions.meta(advanced),
  vectorEpochs: trained.epochs.meta(advanced),
  minCount: trained.minCount.meta(advanced),
  window: trained.window.meta(advanced),
  sample: trained.sample.meta(advanced),
})
export type SharedSettings = z.output<typeof sharedSettings>

export interface Plan {
  readonly method: TermMethod
  readonly settings: unknown
  readonly shared: SharedSettings
  /** The same request, without the settings that are at their defaults or have no effect. */
  readonly setup: TermSetup
}

const vectorless = ['rescal', 'transe', 'popularity']
export const needsVectors = ({ id }: TermMethod): boolean => !vectorless.includes(id)

const isShared = (key: string) => Object.hasOwn(sharedSettings.shape, key)
const keeping = (settings: object, isKept: (key: string, value: unknown) => boolean) =>
  Object.fromEntries(Object.entries(settings).filter(([key, value]) => isKept(key, value)))

/** A method's own settings, with those that all share. */
const settingsOfTerms = (id: string) => ({
  id,
  settings: sharedSettings.extend((getTermMethod(id).settings as z.ZodObject).shape),
})

export function buildPlan({ method: id, vectors, settings: given, seed }: TermSetup): Plan {
  const method = getTermMethod(id)
  if (vectors === undefined && needsVectors(method))
    throw new RelataError(
      'bad-input',
      `${id} needs vectors: spelling, lsa, word2vec, encoder, or a file of them.`,
    )
  const owner = settingsOfTerms(id)
  const all = parseSettings(owner, given)
  const shared = sharedSettings.parse(all)
  const reads = [vectors, shared.tailVectors].includes('encoder')
  if (reads && shared.encoder === noEncoder && needsVectors(method))
    throw new RelataError('bad-input', 'The vectors are to come from the encoder, so it cannot be none.')

  const defaults: Record<string, unknown> = owner.settings.parse({})
  const changed = keeping(all, (key, value) => value !== defaults[key] && (key !== 'encoder' || reads))
  const settings = method.settings.parse(keeping(all, (key) => !isShared(key)))
  return { method, settings, shared, setup: { method: id, vectors, settings: changed, seed } }
}

/** The rows of the table: the paper's methods, two more baselines, and Relata's own method. */
const paperRows: readonly (readonly [method: string, settings?: object])[] = [
  ['concat'],
  ['affine'],
  ['affine', { expansions: true }],
  ['rescal'],
  ['transe'],
  ['joint', { expansions: false }],
  ['joint', { theta: 0 }],
  ['joint'],
  ['popularity'],
  ['concat', { expansions: true }],
  ['combined'],
]

/**
 * Plans every row of the table. A setting goes to each method that has it. Without vectors, only methods that need
 * none are planned.
 */
export function paperPlans({ settings: given, ...rest }: Omit<TermSetup, 'method'>): Plan[] {
  const has = (method: TermMethod, key: string) =>
    isShared(key) || settingFields(method).some((field) => field.key === key)
  const stray = Object.keys(given).find((key) => !termMethods.some((method) => has(method, key)))
  if (stray) throw new RelataError('bad-input', `No term-pair method has a setting "${stray}".`)
  const plans = paperRows
    .filter(([id]) => rest.vectors !== undefined || !needsVectors(getTermMethod(id)))
    .map(([id, own]) => {
      const settings = { ...keeping(given, (key) => has(getTermMethod(id), key)), ...own }
      return buildPlan({ ...rest, method: id, settings })
    })
  return [...new Map(plans.map((plan) => [JSON.stringify(plan.setup), plan])).values()]
}

const spellSetting = ([key, value]: [string, unknown]) =>
  typeof value === 'boolean' ? `${value ? 'with' : 'no'} ${key}` : `${key} = ${String(value)}`

/** A row's title, such as "Joint space, no expansions". A method that this version does not know is shown by its id. */
export function getTitle({ method, settings }: Pick<TermSetup, 'method' | 'settings'>): string {
  const name = termMethods.find(({ id }) => id === method)?.name ?? method
  const own = Object.entries(settings).filter(([key]) => key !== 'encoder' && key !== 'tailVectors')
  return [name, ...own.map(spellSetting)].join(', ')
}

/** The same, without the choice of terms and vectors. */
export const getMethodTitle = ({ method, settings }: TermSetup): string =>
  getTitle({ method, settings: keeping(settings, (key) => !isShared(key)) })

/** Names the source of the vectors: "glove.txt", or "lsa / all-MiniLM-L6-v2" where heads and tails differ. */
export function getSource({ vectors, settings }: Pick<TermSetup, 'vectors' | 'settings'>): string {
  const { tailVectors, encoder } = sharedSettings.safeParse(settings).data ?? sharedSettings.parse({})
  const spell = (source: string) =>
    source === 'encoder' ? basename(encoder) : isVectorFile(source) ? basename(source) : source
  return vectors === undefined ? '' : [vectors, tailVectors].filter(Boolean).map(spell).join(' / ')
}
