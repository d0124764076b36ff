import type { ArgumentsOf, MethodName, ResultOf, Topic } from '../../shared/api/index.ts'
import type { WarmJob } from '../jobs/warm.ts'
import type { Store } from '../store/store.ts'
import type { Remarker } from './entities/extractor/remarker.ts'
import type { Teacher } from './entities/teaching/teacher.ts'
import type { Live } from './labelling/live/client.ts'
import type { WarmFit } from './terms/warm-fit.ts'
import type { Workbench } from './common/workbench.ts'
import type { Jobs, Tasks } from './tasks.ts'

/** An open project, with the jobs and background processes that its handlers use. */
export interface Session {
  readonly store: Store
  readonly jobs: Jobs
  readonly live: Live
  readonly teacher: Teacher
  readonly remarker: Remarker
  readonly workbench: Workbench
  /** The Graph screen has a workbench of its own, so that it never waits for the ranker. */
  readonly graphWorkbench: Workbench
  readonly termFit: WarmFit
  /** Answers the Scores screen's questions, each of which reads all the test gold. */
  readonly scoring: WarmJob<Tasks>
  /** True in the window. On the command line it is false, and no work is started in the background. */
  readonly interactive: boolean
  readonly annotator: () => string
  /** The servers to which the user allows text to be sent. They come from the preferences, never from a project. */
  readonly allowedServers: () => readonly string[]
  /** Announces a change that no finished action will announce, such as one made by background work. */
  readonly changed: (topics: readonly Topic[]) => void
  /** Lets work continue without being awaited. If it fails, the user sees a warning. */
  readonly background: (work: Promise<unknown>) => void
}

/** A feature's answers to some methods of the API. `Context` is a `Session`, or a `Host` if they need no open project. */
export type Handlers<Context> = {
  readonly [Name in MethodName]?: (context: Context, input: ArgumentsOf<Name>) => Returned<ResultOf<Name>>
}

type Returned<Result> = undefined extends Result ? void | Promise<void> : Result | Promise<Result>
