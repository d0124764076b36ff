/** The import task: reads files, stages their contents, and reports what it assumed and left out. */
import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { resolve } from 'node:path'
import type { CorpusItem } from '../../../../shared/corpus.ts'
import { describeProblem, fileError, RelataError, type Problem } from '../../../../shared/errors.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { plural } from '../../../../shared/text.ts'
import type { ImportReport, ImportRequest } from '../../../../shared/views/corpus.ts'
import { judgeSilence, silenceNotes } from '../../../formats/common/silence.ts'
import type { Format } from '../../../formats/format.ts'
import { UnknownLayout } from '../../../formats/records/read.ts'
import { sample } from '../../../formats/sample.ts'
import { claimFile, releaseFile } from '../../../store/staging/imports.ts'
import { stageItems } from '../../../store/staging/items.ts'
import { settleImport } from '../../../store/staging/settle.ts'
import { openSpool } from '../../../store/staging/spool.ts'
import { openFileStage, openStage, type Stage, type Staged } from '../../../store/staging/stage.ts'
import { reserveStagedTestSplit } from '../../../store/staging/test-split.ts'
import { Store } from '../../../store/store.ts'
import { describeStage } from './notes.ts'
import { chooseLanguage, createLanguageCheck } from './language.ts'
import { dividingLongTexts } from './long-texts.ts'
import { stageRelationTitles } from './relation-names.ts'
import { findSources, formatFor, readSource, type Source } from './sources.ts'

const problemsListed = 200

export interface ImportInput {
  readonly importId: number
  readonly request: ImportRequest
  /** Read the files in the sample project's own notation. */
  readonly isSample?: boolean
  /** Give each file of bare text its own document, even if another has the same text. */
  readonly keepsCopies?: boolean
}

export async function importFiles(input: ImportInput & { project: string }, context: WorkContext) {
  using store = new Store(input.project, { bulk: true })
  return await stageFiles(store, input, context)
}

/** Stages the files' contents. They stay hidden until the caller publishes the import. */
export async function stageFiles(
  store: Store,
  { importId, request, isSample, keepsCopies }: ImportInput,
  { progress }: WorkContext,
): Promise<{ report: ImportReport; staged: Staged }> {
  const { sources, unread, nameFiles } = await findSources(request)
  const stage = openStage(store, importId, { keepsCopies })
  if (request.split === 'test') stage.plan.testedSide = 'test'
  openSpool(store)
  const problems: Problem[] = []
  const notes = isSample ? [] : await chooseLanguage(stage, sources, request)
  const languageCheck = createLanguageCheck(stage)
  let problemCount = 0
  const problem = (found: Problem) => {
    if (request.strict) throw fileError(found)
    if (++problemCount <= problemsListed) problems.push(found)
  }

  const unused = new Map<string, number>()
  const passOver = (what: string, count = 1) => void unused.set(what, (unused.get(what) ?? 0) + count)
  const assumptions = new Set<string>()
  const assume = (note: string) => void assumptions.add(note)

  const read = new Map<Source, Format>()
  let usable = 0
  for (const [index, source] of sources.entries()) {
    const format = isSample ? sample : await formatOrSkip(source, request, problem)
    if (!format) continue
    const digest = keepsCopies ? undefined : await computeDigest(source, request)
    if (digest !== undefined && !claimFile(store, importId, digest, source.name)) {
      const split = request.split ? ' and stays in the split that it has' : ''
      notes.push(`${source.name} has been imported already, so it adds nothing${split}.`)
      usable++
      continue
    }
    const report = (fraction: number) =>
      progress({ stage: `Reading ${source.name}`, fraction: (index + fraction) / sources.length })
    const items = readSource(source, format, { ...request, problem, passOver, assume, progress: report })
    const broken = problemCount
    const records = await stageItems(
      openFileStage(stage, request.annotator, format === sample || format.id === 'relata'),
      dividingLongTexts(languageCheck.passOn(source, items), report),
    ).catch((error: unknown) => {
      const isAmongOthers = source.inFolder || source.isOneOfSeveral
      const mayGoOn = format.isOneDocument === true || (source.inFolder && error instanceof UnknownLayout)
      if (!mayGoOn || !isAmongOthers || request.strict || !isFileFault(error)) throw error
      unread.push(`Not read: ${source.name}: ${toProblem(source, error).cause}`)
      if (digest !== undefined) releaseFile(store, importId, digest)
    })
    if (records === undefined) continue
    read.set(source, format)
    if (records > 0) usable++
    else if (!source.inFolder) throw nothingUsable(source, problems[broken])
    else passOver('files with no record')
  }
  if (usable === 0 && sources.length > 0) {
    const { message } = nothingUsable({ path: request.paths.join(', ') }, problems[0])
    throw new RelataError('bad-file', [message, ...unread].join(' '))
  }

  await settleGivenSplit(stage, read, request)

  const { unlabelled, counts: silence } = judgeSilence(stage.silence.arrows, request.silence)
  settleImport(stage, { unannotated: new Set(unlabelled), answer: request.silence })

  notes.unshift(...unread)
  notes.push(...languageCheck.listNotes(), ...assumptions)
  for (const [what, count] of unused) notes.push(`Passed over ${what}: ${count.toLocaleString('en')}.`)
  notes.push(...stageRelationTitles(stage, nameFiles))
  notes.push(...silenceNotes(silence, request.silence), ...describeStage(stage))
  if (problemCount > 0) notes.push(`Left out ${plural(problemCount, 'broken record')}.`)
  const { staged } = stage
  const namedRelations = staged.relationTitles.length || undefined
  return { report: { added: staged.added, problems, problemCount, notes, silence, namedRelations }, staged }
}

/**
 * A file's own test records may be in part those that Relata reserved, and in part others. If most are reserved, the
 * file is an export and that split stays. Otherwise the file brings a test split, which needs them all.
 */
async function settleGivenSplit(stage: Stage, read: ReadonlyMap<Source, Format>, request: ImportRequest) {
  const { store, staged } = stage
  const { counts, repeated } = staged
  if (counts.newTestDocuments === 0) return
  if (counts.joinedReserved > counts.newTestDocuments) {
    store.inBursts((mayPause) => reserveStagedTestSplit(stage, mayPause))
    counts.addedToReserved = counts.newTestDocuments
    return
  }
  stage.plan.testedSide = 'test'
  counts.keptInTest = 0
  if (counts.joinedReserved === 0) return
  for (const [source, format] of read) {
    const items = readSource(source, format, { ...request, problem: () => undefined })
    await stageItems(openFileStage(stage, request.annotator), testDocuments(items))
  }
  staged.repeated = repeated - counts.joinedReserved
}

async function* testDocuments(items: AsyncIterable<CorpusItem>): AsyncGenerator<CorpusItem> {
  for await (const item of items) if (item.kind === 'document' && item.document.split === 'test') yield item
}

/** A folder holds all sorts, so there a file of no known format is only listed. */
async function formatOrSkip(
  source: Source,
  request: ImportRequest,
  problem: (found: Problem) => void,
): Promise<Format | undefined> {
  try {
    return await formatFor(source.path, request)
  } catch (error) {
    if (!source.inFolder || !(error instanceof RelataError) || error.code !== 'bad-file') throw error
    problem(toProblem(source, error))
    return undefined
  }
}

const isFileFault = (error: unknown): error is RelataError =>
  error instanceof RelataError && (error.code === 'bad-file' || error.code === 'too-large')

const toProblem = ({ path }: Source, { message }: RelataError): Problem => ({
  file: path,
  cause: message.replace(`${path}: `, ''),
})

const nothingUsable = ({ path }: { path: string }, first: Problem | undefined) =>
  first
    ? new RelataError(
        'bad-file',
        `${describeProblem(first).replace(/\.$/, '')}, and no other record can be read either.`,
      )
    : fileError({ file: path, cause: 'it holds no records.' })

/** A digest of a file and of the options with which it is read, other than its split. */
async function computeDigest(
  { path, together = [] }: Source,
  { format, annotator, columns, encoding, silence, features, mapping }: ImportRequest,
): Promise<string> {
  const digest = createHash('sha256').update(
    JSON.stringify([resolve(path), format, annotator, columns, encoding]),
  )
  if (silence ?? features) digest.update(JSON.stringify([silence, features]))
  if (mapping) digest.update(JSON.stringify(mapping))
  for (const file of [path, ...together])
    for await (const bytes of createReadStream(file) as AsyncIterable<Buffer>) digest.update(bytes)
  return digest.digest('hex')
}
