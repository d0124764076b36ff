/** Starts analysis in job processes, and keeps the window up to date while it runs. */
import { availableParallelism } from 'node:os'
import { setTimeout } from 'node:timers/promises'
import { countUnanalysed, type Scope } from '../../store/corpus/analysis.ts'
import type { Session } from '../session.ts'

/** Starting a process and loading the weights is not worth it for fewer sentences than this. */
const sentencesPerProcess = 1000
const refreshMs = 2000
const pollMs = 50

const isAnalysing = ({ jobs }: Session) => jobs.list().some(({ kind }) => kind === 'analyse')

/** Analyses on all cores until nothing is left, including what is imported meanwhile. */
export async function analyse(session: Session, scope: Scope): Promise<void> {
  const { store, jobs, changed } = session
  if (isAnalysing(session)) return
  // Pairs can be labelled as soon as they are found.
  using _refreshing = setInterval(() => changed(['corpus']), refreshMs)
  const countLeft = () => countUnanalysed(store, scope, availableParallelism() * sentencesPerProcess)
  for (let left = countLeft(); left > 0; left = countLeft()) {
    const of = Math.ceil(left / sentencesPerProcess)
    const shares = Array.from({ length: of }, (_, index) => ({
      project: store.path,
      scope,
      shard: { index, of },
    }))
    await jobs
      .runTogether({ kind: 'analyse', title: 'Analysing the text' }, 'analyse', shares)
      .finally(() => changed(['corpus']))
  }
}

export function resumeAnalysis(session: Session): void {
  if (session.interactive) session.background(analyse(session, 'all'))
}

/** Stops analysis and re-marking, and waits until their jobs have ended. */
export async function stopAnalysis({ jobs }: Session): Promise<void> {
  const listRunning = () => jobs.list().filter(({ kind }) => kind === 'analyse' || kind === 'remark')
  while (listRunning().length > 0) {
    for (const { id } of listRunning()) jobs.cancel(id)
    await setTimeout(pollMs)
  }
}
