/** Which service answers each method of the API. */
import type { workspaceApi } from '../../shared/api/index.ts'
import { backups } from './backups.ts'
import { comparison } from './comparison.ts'
import { corpus } from './corpus.ts'
import { encoders } from './encoders.ts'
import { evaluation } from './evaluation.ts'
import { exchange } from './exchange.ts'
import { experiments } from './experiments.ts'
import { facts } from './facts.ts'
import { history } from './history.ts'
import { labelling } from './labelling.ts'
import { paths } from './paths.ts'
import { projects } from './projects.ts'
import { rules } from './rules.ts'
import { runs } from './runs.ts'
import { schema } from './schema.ts'
import type { Handlers, Session } from './session.ts'
import { team } from './team.ts'
import { terms } from './terms.ts'
import { verdicts } from './verdicts.ts'
import type { Workspace } from './workspace.ts'

export type WorkspaceMethod = keyof typeof workspaceApi

const needNoProject = { ...projects, ...backups }
type AnyTimeMethod = keyof typeof needNoProject

export const anyTime: Record<AnyTimeMethod, (workspace: Workspace, input: never) => unknown> = needNoProject
export const isAnyTime = (name: string): name is AnyTimeMethod => Object.hasOwn(anyTime, name)

/** The type says that every method of the API has a handler. */
export const inSession: Required<Pick<Handlers<Session>, Exclude<WorkspaceMethod, AnyTimeMethod>>> = {
  ...history,
  ...exchange,
  ...schema,
  ...labelling,
  ...corpus,
  ...facts,
  ...verdicts,
  ...rules,
  ...paths,
  ...evaluation,
  ...runs,
  ...encoders,
  ...team,
  ...experiments,
  ...comparison,
  ...terms,
}
