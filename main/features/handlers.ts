/** The catalogue of handlers: which function answers each method of the API. */
import type { workspaceApi } from '../../shared/api/index.ts'
import { backups } from './projects/handlers/backups.ts'
import { chainHandlers } from './entities/chains/handlers.ts'
import { comparison } from './evaluation/handlers/comparison.ts'
import { corpus } from './corpus/handlers/documents.ts'
import { documentRelationHandlers } from './facts/handlers/document-relations.ts'
import { encoders } from './training/handlers/encoders.ts'
import { entityHandlers } from './entities/handlers.ts'
import { evaluation } from './evaluation/handlers/scores.ts'
import { language } from './corpus/handlers/language.ts'
import { exchange } from './corpus/handlers/exchange.ts'
import { experiments } from './evaluation/handlers/experiments.ts'
import { extractorHandlers } from './entities/extractor/handlers.ts'
import { facts } from './facts/handlers/facts.ts'
import { graphHandlers } from './graph/handlers.ts'
import { history } from './projects/handlers/history.ts'
import { labelling } from './labelling/handlers/labels.ts'
import { pageHandlers } from './corpus/handlers/pages.ts'
import { paths } from './patterns/handlers/paths.ts'
import { projects } from './projects/handlers/projects.ts'
import { protocolHandlers } from './evaluation/handlers/protocols.ts'
import { readingHandlers } from './labelling/handlers/readings.ts'
import { removal } from './corpus/handlers/removal.ts'
import { rules } from './patterns/handlers/rules.ts'
import { runs } from './training/handlers/runs.ts'
import { schema } from './corpus/handlers/relations.ts'
import type { Handlers, Session } from './session.ts'
import { campaignHandlers } from './campaigns/handlers/shares.ts'
import { teachingHandlers } from './entities/teaching/handlers.ts'
import { terms } from './terms/handlers/terms.ts'
import { reviewHandlers } from './facts/handlers/reviews.ts'
import type { Host } from './host.ts'
import { sources } from './corpus/handlers/sources.ts'
import { models } from './training/handlers/models.ts'

export type WorkspaceMethod = keyof typeof workspaceApi

const needNoProject = { ...projects, ...backups, ...sources, ...models }
type AnyTimeMethod = keyof typeof needNoProject

export const anyTime: Record<AnyTimeMethod, (host: Host, input: never) => unknown> = needNoProject
export const isAnyTime = (name: string): name is AnyTimeMethod => Object.hasOwn(anyTime, name)

/** The handlers that need an open project. The type makes it a compile error for a method to have no handler. */
export const inSession: Required<Pick<Handlers<Session>, Exclude<WorkspaceMethod, AnyTimeMethod>>> = {
  ...history,
  ...exchange,
  ...schema,
  ...labelling,
  ...readingHandlers,
  ...corpus,
  ...pageHandlers,
  ...language,
  ...removal,
  ...entityHandlers,
  ...teachingHandlers,
  ...extractorHandlers,
  ...chainHandlers,
  ...facts,
  ...reviewHandlers,
  ...documentRelationHandlers,
  ...graphHandlers,
  ...rules,
  ...paths,
  ...evaluation,
  ...runs,
  ...encoders,
  ...campaignHandlers,
  ...experiments,
  ...comparison,
  ...protocolHandlers,
  ...terms,
}
