/** A pretrained encoder on disk, laid out as on Hugging Face. */
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import { noEncoder } from '../../../shared/encoders.ts'
import { fileError, RelataError } from '../../../shared/errors.ts'
import { limits, megabytes } from '../../../shared/limits.ts'
import type { Dense } from '../../math/arrays.ts'
import { parametersOf } from '../../math/autodiff/tensor.ts'
import { readSafetensorsFile, type Safetensors } from '../../math/safetensors.ts'
import { cachePath } from '../cache.ts'
import { bert, bertConfig, type BertConfig } from './bert.ts'
import {
  checkTokeniser,
  tokeniserDefinition,
  wordPieceDefinition,
  type TokeniserDefinition,
} from './pieces.ts'

export const checkpointFiles = {
  config: 'config.json',
  tokeniser: 'tokenizer.json',
  tokeniserConfig: 'tokenizer_config.json',
  vocabulary: 'vocab.txt',
  weights: 'model.safetensors',
} as const

/** An owner and a name, or a name alone, and no folder here. */
export const isHubName = (encoder: string) =>
  /^(\w[\w.-]*\/)?\w[\w.-]*$/.test(encoder) && !existsSync(encoder)

/** A name that means the same from any working folder. */
export const absoluteEncoder = (encoder: string) =>
  encoder === noEncoder || isHubName(encoder) ? encoder : resolve(encoder)

export const encoderFolder = (encoder: string) =>
  isHubName(encoder) ? cachePath('encoders', encoder) : resolve(encoder)

/** The weights are downloaded last, and get their name only when they are whole. */
export const hasEncoder = (encoder: string) =>
  existsSync(join(encoderFolder(encoder), checkpointFiles.weights))

export interface Checkpoint {
  readonly config: BertConfig
  readonly tokeniser: TokeniserDefinition
  /** Differs between checkpoints, and changes with the weights' file. */
  readonly identity: string
  readWeights(): Map<string, Dense>
}

/** By its Hugging Face name, once it is downloaded, or by its folder. */
export function openCheckpoint(encoder: string): Checkpoint {
  const folder = encoderFolder(encoder)
  if (!hasEncoder(encoder)) {
    throw new RelataError(
      'not-found',
      isHubName(encoder)
        ? `The encoder ${encoder} is not on this computer: download it on the Models screen, or with "relata download ${encoder}".`
        : `${folder} is no encoder: it has no ${checkpointFiles.weights}.`,
    )
  }
  const config = readConfig(folder)
  const file = join(folder, checkpointFiles.weights)
  const stats = statSync(file)
  if (!stats.isFile()) throw fileError({ file, cause: 'it is not a file.' })
  const tokeniser = readTokeniser(folder)
  reading(folder, () => checkTokeniser(tokeniser, config.vocab_size))
  return {
    config,
    tokeniser,
    identity: [file, stats.size, stats.mtimeMs].join('\n'),
    readWeights: () => reading(file, () => readSafetensorsFile(file, (arrays) => weightsOf(arrays, config))),
  }
}

/** Refuses any architecture but BERT's. */
export const readConfig = (folder: string) => readJson(join(folder, checkpointFiles.config), bertConfig)

function readTokeniser(folder: string): TokeniserDefinition {
  const pathOf = (file: keyof typeof checkpointFiles) => join(folder, checkpointFiles[file])
  if (!existsSync(pathOf('vocabulary')) || existsSync(pathOf('tokeniser')))
    return readJson(pathOf('tokeniser'), tokeniserDefinition)
  const casing = z.object({ do_lower_case: z.boolean().default(true) })
  return wordPieceDefinition(
    reading(pathOf('vocabulary'), textOf).trimEnd().split(/\r?\n/),
    !existsSync(pathOf('tokeniserConfig')) || readJson(pathOf('tokeniserConfig'), casing).do_lower_case,
  )
}

function weightsOf({ arrays }: Safetensors, config: BertConfig): Map<string, Dense> {
  const byName = new Map(arrays.entries().map(([name, read]) => [usualName(name), read]))
  const weights = new Map<string, Dense>()
  for (const [name, shape] of parametersOf(bert(config))) {
    const array = byName.get(name)?.()
    if (array?.shape.join() !== shape.join())
      throw new RangeError(`it has no ${name} of ${shape.join(' × ')}`)
    if (!array.values.every(Number.isFinite)) throw new RangeError(`${name} holds what is no number`)
    weights.set(name, array)
  }
  return weights
}

/** Checkpoints with a task on top prefix the encoder's names, and the oldest have TensorFlow's. */
const usualName = (name: string) =>
  name
    .replace(/^bert\./, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias')

const readJson = <Value>(file: string, schema: z.ZodType<Value>) =>
  reading(file, () => schema.parse(JSON.parse(textOf(file))))

/** A link in the folder may lead to a device or a pipe, which would never end. */
function textOf(file: string): string {
  const stats = statSync(file)
  if (!stats.isFile() || stats.size > limits.descriptionBytes)
    throw new RangeError(`it is not a file of at most ${megabytes(limits.descriptionBytes)}`)
  return new TextDecoder().decode(readFileSync(file))
}

function reading<Value>(file: string, read: (file: string) => Value): Value {
  try {
    return read(file)
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined
    const detail = issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message
    throw fileError({ file, cause: `it is not part of a whole BERT checkpoint (${detail}).` })
  }
}
