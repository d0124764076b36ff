/** A project's settings, the user's preferences, and what the window shows of projects, history and jobs. */
import { z } from 'zod'
import { encoderName, noEncoder } from '../encoders.ts'
import { entailmentName, noEntailment } from '../entailment.ts'
import { english, languageTag } from '../languages.ts'
import { baseAddress } from '../exports.ts'
import { extractorSettings } from '../extractor.ts'
import { metric } from '../metrics/types.ts'
import type { Progress } from '../progress.ts'
import type { Relation } from '../relations.ts'

export const projectSettings = z.object({
  /** How "no relation" is written in this project's files. */
  negativeLabel: z.string().min(1).default('Other'),
  /** Whether its files write a direction after the name, as in Cause-Effect(e2,e1). */
  directionSuffix: z.boolean().default(false),
  /** How the first TACRED, OpenNRE or FewRel file spelled its labels. An export to that same format spells them alike. */
  importedSpelling: z
    .object({
      format: z.string(),
      negativeLabel: z.string().optional(),
      directionSuffix: z.boolean().optional(),
    })
    .nullable()
    .default(null),
  /** The metric that the status bar and the curve show. */
  metric: metric.default({ direction: 'halfDirected', average: 'micro', countOther: false }),
  /** The encoder of the live model, and the default for other models. */
  encoder: encoderName.default(noEncoder),
  /** The entailment model that judges the relations' readings for the live model and for Facts. */
  entailment: entailmentName.default(noEntailment),
  /** The language of the text. The first import sets it, unless the user has. */
  language: languageTag.default(english),
  /** Where the addresses of its RDF exports begin. */
  baseAddress: baseAddress.default(''),
  ...extractorSettings.shape,
})
export type ProjectSettings = z.output<typeof projectSettings>

/** What belongs to the person rather than to a project. */
export const preferences = z.object({
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  /** The name under which labels are stored. */
  annotator: z.string().trim().min(1).default('me'),
  /** Keys that replace a command's own, by command id. */
  keys: z.record(z.string(), z.array(z.string())).default({}),
  /** Whether the user has answered the offer to download an encoder. */
  encoderOffered: z.boolean().default(false),
  /** The origins, outside this computer, of language models to which the user allows text to be sent. */
  allowedServers: z.array(z.string()).default([]),
  /** Whether the user has declined the offer to download an entailment model. */
  entailmentDeclined: z.boolean().default(false),
  /** Paths of projects, the latest first. */
  recent: z.array(z.string()).default([]),
})
export type Preferences = z.output<typeof preferences>

export interface ProjectInfo {
  readonly path: string
  readonly name: string
  readonly settings: ProjectSettings
}

export interface RecentProject {
  readonly path: string
  readonly name: string
  readonly missing: boolean
}

export interface Stats {
  readonly documents: number
  readonly sentences: number
  readonly mentions: number
  readonly pairs: number
  readonly labels: number
  /** Pairs without a label that count as "no relation", because their document was annotated for relations. */
  readonly impliedNegatives: number
  readonly assertions: number
  readonly facts: number
}

export interface RelationView extends Relation {
  readonly labels: number
  readonly facts: number
}

/** What an action was about, so that undoing it can show the place. */
export type Subject =
  | { readonly kind: 'pair'; readonly pairId: number }
  | { readonly kind: 'fact'; readonly relation: string; readonly factId?: number; readonly importId?: number }
  | { readonly kind: 'import'; readonly importId: number }
  | { readonly kind: 'removal'; readonly removalId: number }
  | { readonly kind: 'rule'; readonly relation: string }
  | { readonly kind: 'path' }
  | { readonly kind: 'sentence'; readonly sentenceId: number }
  | { readonly kind: 'types' }
  | { readonly kind: 'schema' }
  | { readonly kind: 'corpus' }

export interface HistoryEntry {
  /** A phrase that follows the word "Undo", such as "label as wrote". */
  readonly title: string
  readonly subject: Subject
}

export type JobKind =
  | 'preview'
  | 'import'
  | 'remove'
  | 'export'
  | 'analyse'
  | 'mentions'
  | 'remark'
  | 'duplicates'
  | 'bootstrap'
  | 'train'
  | 'predict'
  | 'download'
  | 'encode'
  | 'terms'
  | 'upgrade'

export interface JobStatus {
  readonly id: number
  readonly kind: JobKind
  readonly title: string
  readonly progress: Progress | null
}

/** One entry of the native menu. `accelerator` is only shown: the renderer handles the keys. */
const menuItem = z.object({
  command: z.string(),
  label: z.string(),
  accelerator: z.string().optional(),
  enabled: z.boolean(),
  submenu: z.string().optional(),
})
export const menu = z.array(z.object({ label: z.string(), items: z.array(menuItem) }))
export type Menu = z.infer<typeof menu>
