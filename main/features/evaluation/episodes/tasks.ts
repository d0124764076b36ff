/** N-way K-shot episodes: answered by one of our learners, or written out for another system and scored. */
import { parse } from 'node:path'
import type { EpisodeDesign, EpisodesRecord } from '../../../../shared/episodes.ts'
import { fileError } from '../../../../shared/errors.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { outsideModel } from '../../../../shared/run-details.ts'
import type { WrittenEpisodes } from '../../../../shared/views/episodes.ts'
import {
  readEpisodeAnswers,
  readEpisodesOrigin,
  writeEpisodes,
  type EpisodeSentence,
} from '../../../formats/fewrel-episodes.ts'
import { readInstance } from '../../../store/corpus/excerpts.ts'
import { readEntityRecord } from '../../../store/entities/entities.ts'
import { listPairEntities } from '../../../store/runs/bags.ts'
import { insertExperiment } from '../../../store/runs/experiments.ts'
import { Store } from '../../../store/store.ts'
import { replaceFile } from '../../common/replace-file.ts'
import type { TrainInput } from '../../training/request.ts'
import { answerEpisodes, chooseCandidate } from './answer.ts'
import { drawFromProject, type Draw, type EpisodePair } from './draw.ts'

interface DesignInput {
  readonly project: string
  readonly design: EpisodeDesign
}

type Result = Pick<EpisodesRecord, 'model' | 'settings' | 'system' | 'converged' | 'correct' | 'seconds'>

function keepResult(project: string, { design, pool, fingerprint }: Draw, result: Result): { id: number } {
  using store = new Store(project)
  const record = {
    kind: 'episodes',
    at: new Date().toISOString(),
    design,
    pool,
    fingerprint,
    ...result,
  } as const
  return { id: store.transaction(() => insertExperiment(store, record)) }
}

const countQuestions = ({ episodes, ways, queries }: EpisodeDesign) => episodes * ways * queries

async function runEpisodes(input: DesignInput & Omit<TrainInput, 'seed'>, context: WorkContext) {
  const started = Date.now()
  const candidate = chooseCandidate(input, input.design.names)
  using store = new Store(input.project).freeze()
  const draw = drawFromProject(store, input.design)
  const answered = await answerEpisodes(store, candidate, draw, context)
  return keepResult(input.project, draw, {
    ...answered,
    model: input.model,
    settings: candidate.settings,
    system: null,
    seconds: (Date.now() - started) / 1000,
  })
}

function readSentence(store: Store, { pairId, reversed }: EpisodePair): EpisodeSentence {
  const { text, tokens, first, second } = readInstance(store, pairId)
  const [entities] = listPairEntities(store, [pairId])
  const one = { ...first, id: entities && readEntityRecord(store, entities.firstId).id }
  const other = { ...second, id: entities && readEntityRecord(store, entities.secondId).id }
  return { text, tokens, head: reversed ? other : one, tail: reversed ? one : other }
}

async function exportEpisodes(
  { project, design, path }: DesignInput & { readonly path: string },
  { progress }: WorkContext,
): Promise<WrittenEpisodes> {
  using store = new Store(project).freeze()
  const { episodes, pool, fingerprint } = drawFromProject(store, design)
  const written = episodes.values().map(({ support, queries }, done) => {
    progress({ stage: 'Writing the episodes', fraction: done / episodes.length })
    return {
      support: support.map((pairs) => pairs.map((pair) => readSentence(store, pair))),
      queries: queries.map(({ item }) => readSentence(store, item)),
      relations: design.names ? support.flatMap(([pair]) => pair?.relation.name ?? []) : undefined,
    }
  })
  await replaceFile(path, (draft) => writeEpisodes(draft, written, { ...design, fingerprint }))
  return { path, design, pool, fingerprint, questions: countQuestions(design) }
}

interface AnswersInput {
  readonly project: string
  /** The file of episodes, and the file of answers to it. */
  readonly episodes: string
  readonly answers: string
  readonly name?: string
}

async function scoreEpisodeAnswers({ project, episodes: file, answers: answersFile, name }: AnswersInput) {
  const { fingerprint, ...design } = await readEpisodesOrigin(file)
  const answers = await readEpisodeAnswers(answersFile, countQuestions(design), design.ways)
  using store = new Store(project).freeze()
  const draw = drawFromProject(store, design)
  if (draw.fingerprint !== fingerprint)
    throw fileError({
      file,
      cause:
        'these episodes are another project’s, or the labels or the seal have changed since they were written; write them again.',
    })
  const correct = draw.episodes.map(
    ({ queries }, episode) =>
      queries.filter(({ answer }, query) => answers[episode * queries.length + query] === answer).length,
  )
  const system = name ?? parse(answersFile).name
  return keepResult(project, draw, {
    model: outsideModel,
    settings: {},
    system,
    converged: true,
    correct,
    seconds: 0,
  })
}

export const episodesTasks = { runEpisodes, exportEpisodes, scoreEpisodeAnswers }
