/** The one object through which the window and the command line call the features. */
import { dirname, resolve } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import {
  workspaceApi,
  type AppEvent,
  type InputOf,
  type ResultOf,
  type Topic,
} from '../../shared/api/index.ts'
import { RelataError, type Outcome } from '../../shared/errors.ts'
import type { Launch } from '../jobs/child.ts'
import { spellAnnotator } from '../store/campaigns/names.ts'
import { toFailure, captureOutcome } from '../jobs/protocol.ts'
import { JobRunner } from '../jobs/runner.ts'
import { WarmJob } from '../jobs/warm.ts'
import { deleteOrphanedJournals } from '../store/database/files.ts'
import type { Store } from '../store/store.ts'
import { resumeAnalysis } from './corpus/background-analysis.ts'
import { Remarker } from './entities/extractor/remarker.ts'
import { Teacher } from './entities/teaching/teacher.ts'
import { anyTime, inSession, isAnyTime, type WorkspaceMethod } from './handlers.ts'
import type { Host } from './host.ts'
import { Live } from './labelling/live/client.ts'
import { openStore, prepareStore, upgradeIfOlder } from './projects/opening.ts'
import { PreferencesFile } from './projects/preferences.ts'
import { rescueProject, type Rescue } from './projects/rescue.ts'
import type { Session } from './session.ts'
import { sweep } from './common/staging.ts'
import { WarmFit } from './terms/warm-fit.ts'
import { Upkeep } from './projects/upkeep.ts'
import { Workbench } from './common/workbench.ts'
import type { Jobs, TaskName } from './tasks.ts'

/** These run at a low priority, so that they do not slow labelling or the short jobs that the user waits for. */
const lowPriorityTasks: readonly TaskName[] = [
  'analyse',
  'applyRun',
  'backUp',
  'fillCurve',
  'readAhead',
  'remark',
  'resume',
  'runEpisodes',
  'runExperiment',
  'scoreAllTerms',
  'scoreSealed',
  'train',
]

export interface WorkspaceOptions {
  readonly launch: Launch
  readonly emit: (event: AppEvent) => void
  /** Given by the window. Without it, as on the command line, preferences are not saved and no background work runs. */
  readonly preferencesPath?: string
}

const rescueRetryMs = 10_000

/** Holds at most one open project, and passes each call of the API to its handler. */
export class Workspace implements Host {
  readonly jobs: Jobs
  readonly preferences: PreferencesFile
  readonly #options: WorkspaceOptions
  /** Calls and background work that must end before the project is closed. */
  readonly #underWay = new Set<Promise<unknown>>()
  #session: Session | undefined
  #upkeep: Upkeep | undefined
  /** The rescue of the open project, which starts when its file is found to be missing. */
  #rescue: Promise<Rescue> | undefined

  constructor(options: WorkspaceOptions) {
    this.#options = options
    this.jobs = new JobRunner(options.launch, lowPriorityTasks, (jobs) => {
      options.emit({ kind: 'jobs', jobs })
      this.#session?.remarker.noticeJobs()
    })
    this.preferences = new PreferencesFile(options.preferencesPath)
  }

  get current(): Session | undefined {
    return this.#session
  }

  get session(): Session {
    // This happens only when the page asks about a project that has just closed. The code 'cancelled' shows no error.
    if (!this.#session) throw new RelataError('cancelled', 'No project is open.')
    return this.#session
  }

  get home(): string {
    return dirname(this.#options.preferencesPath ?? '.')
  }

  /** For calls from the page. The name and input are validated, and an error is returned as a value. */
  call(name: string, input: unknown): Promise<Outcome<unknown>> {
    return captureOutcome(() => {
      if (!Object.hasOwn(workspaceApi, name))
        throw new RelataError('bad-input', `There is no method "${name}".`)
      return this.invoke(name as WorkspaceMethod, input as never)
    })
  }

  async invoke<Name extends WorkspaceMethod>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    const method = workspaceApi[name]
    // The catalogue's types match each handler to its method, but TypeScript loses that when the name is a variable.
    const checked = method.input.parse(input) as never
    const known: WorkspaceMethod = name
    if (method.writes.length > 0) this.#upkeep?.detectOutsideChanges()
    const result = isAnyTime(known)
      ? await anyTime[known](this, checked)
      : await this.#track<unknown>(inSession[known](this.session, checked))
    this.#changed(method.writes)
    return result as ResultOf<Name>
  }

  async open(given: string): Promise<Session> {
    const path = resolve(given)
    await upgradeIfOlder(this.jobs, path)
    return this.#adopt(openStore(path))
  }

  async openPrepared<Result>(
    given: string,
    prepare: (session: Session) => Result | Promise<Result>,
  ): Promise<Result> {
    const path = resolve(given)
    await upgradeIfOlder(this.jobs, path)
    const { store, result } = await prepareStore(path, (store) => prepare(this.#createSession(store, false)))
    await this.#adopt(store)
    return result
  }

  async #adopt(store: Store): Promise<Session> {
    // Another opening may finish while this one waits.
    do await this.close()
    while (this.#session)
    const session = (this.#session = this.#createSession(store, this.#options.preferencesPath !== undefined))
    if (session.interactive) this.#upkeep = new Upkeep(session, () => void this.#moveToRescued(session))
    // The project opens even if the list of recent projects cannot be saved.
    session.background(Promise.try(() => this.preferences.noteOpened(store.path)))
    await sweep(session)
    resumeAnalysis(session)
    session.remarker.notice(['extractor'])
    return session
  }

  async close(): Promise<void> {
    const [session, upkeep, rescue] = [this.#session, this.#upkeep, this.#rescue]
    this.#session = this.#upkeep = this.#rescue = undefined
    upkeep?.stop()
    session?.remarker.close()
    await Promise.all([
      session?.live.close(),
      session?.teacher.close(),
      session?.workbench.close(),
      session?.graphWorkbench.close(),
      session?.termFit.close(),
      session?.scoring.close(),
    ])
    // Work that is cancelled may start a job to tidy up after itself.
    do
      await Promise.all([
        this.jobs.cancelAll(),
        Promise.race([Promise.allSettled(this.#underWay), delay(50, undefined, { ref: false })]),
      ])
    while (this.#underWay.size > 0)
    if (!session) return
    using store = session.store
    try {
      if (rescue || store.isDisplaced) await this.#finishRescue(store, rescue)
      else await upkeep?.backUpIfQuick()
    } catch (error) {
      this.#warn(error)
    }
  }

  /**
   * Rescues a project whose file has gone, and opens the rescued file. Until that succeeds, the project stays open
   * and refuses edits.
   */
  async #moveToRescued(session: Session): Promise<void> {
    if (this.#rescue) return
    const rescue = (this.#rescue = this.jobs
      .cancelAll()
      .then(() => rescueProject(session.store, resolve(this.home))))
    try {
      const { path } = await rescue
      if (this.#session !== session) return
      await this.close()
      try {
        await this.open(path)
      } finally {
        this.#changed(workspaceApi['project.open'].writes)
      }
    } catch (error) {
      this.#warn(error)
      await delay(rescueRetryMs, undefined, { ref: false })
      if (this.#rescue === rescue) this.#rescue = undefined
    }
  }

  /** Runs before the store closes, because a deleted file's data is lost when its last connection closes. */
  async #finishRescue(store: Store, begun: Promise<Rescue> | undefined): Promise<void> {
    const { message } =
      (await begun?.catch(() => undefined)) ?? (await rescueProject(store, resolve(this.home)))
    this.#options.emit({ kind: 'warning', message })
    if (store.emptyJournal()) deleteOrphanedJournals(store.path)
  }

  #createSession(store: Store, interactive: boolean): Session {
    const changed: Session['changed'] = (topics) => this.#changed(topics)
    const background: Session['background'] = (work) =>
      void this.#track(work).catch((error: unknown) => this.#warn(error))
    return {
      store,
      interactive,
      jobs: this.jobs,
      live: new Live(store, this.jobs, () => this.#changed(['live'])),
      teacher: new Teacher(store, this.jobs, changed),
      remarker: new Remarker(store, this.jobs, { changed, background: interactive ? background : undefined }),
      workbench: new Workbench(store.path, this.jobs.launch),
      graphWorkbench: new Workbench(store.path, this.jobs.launch),
      termFit: new WarmFit(this.jobs),
      scoring: new WarmJob(this.jobs.launch),
      annotator: () => spellAnnotator(store, this.preferences.current.annotator),
      allowedServers: () => this.preferences.current.allowedServers,
      changed,
      background,
    }
  }

  #warn(error: unknown): void {
    const { code, message } = toFailure(error)
    if (code !== 'cancelled') this.#options.emit({ kind: 'warning', message })
  }

  async #track<Result>(work: Result | Promise<Result>): Promise<Result> {
    const promise = Promise.resolve(work)
    this.#underWay.add(promise)
    return promise.finally(() => this.#underWay.delete(promise))
  }

  #changed(topics: readonly Topic[]): void {
    if (topics.length === 0) return
    const session = this.#session
    session?.workbench.notice(topics)
    session?.graphWorkbench.notice(topics)
    this.#options.emit({ kind: 'changed', topics })
    if (!session?.interactive) return
    session.live.notice(topics)
    session.teacher.notice(topics)
    session.remarker.notice(topics)
    this.#upkeep?.detectOutsideChanges()
  }
}
