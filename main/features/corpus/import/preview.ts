/** The import dialog's preview. */
import { RelataError, type Problem } from '../../../../shared/errors.ts'
import type {
  FeatureChoice,
  FilePreview,
  ImportPreview,
  ImportRequest,
  PreviewRecord,
  SilencePreview,
} from '../../../../shared/views/corpus.ts'
import { hasArrow, judgeSilence } from '../../../formats/common/silence.ts'
import { toFailure } from '../../../jobs/protocol.ts'
import { previewDocument, previewFact } from './preview-records.ts'
import { findSources, formatFor, readSource, type Source } from './sources.ts'

const atMost = { files: 12, milliseconds: 1500, records: 5, problems: 20 }

/** What an import would bring, from a short look at its first files. It writes nothing. */
export async function previewImport(request: ImportRequest): Promise<ImportPreview> {
  const { sources, unread, nameFiles } = await findSources(request)
  const shown = sources.slice(0, atMost.files)
  const files: FilePreview[] = []
  for (const source of shown)
    files.push(await previewFile(source, request, atMost.milliseconds / shown.length))
  const mayHaveArrows = sources.length > shown.length || files.some(({ counts }) => counts.mentions > 0)
  const silence = await countSilence(mayHaveArrows ? sources : [], request)
  const relationNames = nameFiles.filter(({ isChosen }) => isChosen).map(({ path }) => path)
  return { files, fileCount: sources.length, unread, relationNames, silence }
}

/**
 * Counts the documents without arrows. It reads more than the preview shows, since unannotated documents tend to come
 * last.
 */
async function countSilence(sources: readonly Source[], request: ImportRequest): Promise<SilencePreview> {
  const deadline = performance.now() + atMost.milliseconds
  const arrows: boolean[] = []
  const counted = (partial: boolean) => ({ ...judgeSilence(arrows).counts, partial })
  for (const source of sources) {
    if (performance.now() > deadline) return counted(true)
    try {
      const format = await formatFor(source.path, request)
      // Relata's own export says of each document whether it is complete.
      if (format.id === 'relata') continue
      for await (const item of readSource(source, format, {
        ...request,
        isGlance: true,
        problem: () => undefined,
      })) {
        if (performance.now() > deadline) return counted(true)
        if (item.kind !== 'document') continue
        // A file that lists its pairs one by one has no missing arrows to interpret.
        if (item.document.pairing === 'given') break
        const arrow = hasArrow(item.document)
        if (arrow !== undefined) arrows.push(arrow)
      }
    } catch (error) {
      // The file's own preview, or the import, says why it cannot be read.
      if (!(error instanceof RelataError)) throw error
    }
  }
  return counted(false)
}

async function previewFile(
  source: Source,
  request: ImportRequest,
  milliseconds: number,
): Promise<FilePreview> {
  const counts = { documents: 0, mentions: 0, labels: 0, assertions: 0, facts: 0 }
  const relations = new Set<string>()
  const records: PreviewRecord[] = []
  const problems: Problem[] = []
  const assumed = new Set<string>()
  const passedOver = new Map<string, number>()
  const featureChoices = new Map<string, FeatureChoice>()
  let file: Pick<FilePreview, 'format' | 'failure' | 'layout' | 'partial'> = {
    format: null,
    failure: null,
    layout: null,
    partial: false,
  }
  try {
    const format = await formatFor(source.path, request)
    const options = { ...request, isGlance: true, problem: (found: Problem) => void problems.push(found) }
    file = { ...file, format: format.id }
    file = {
      ...file,
      layout:
        (await format.previewMapping?.(source.path, { ...options, isOneOfSeveral: source.isOneOfSeveral })) ??
        null,
    }
    const listeners = {
      assume: (note: string) => void assumed.add(note),
      passOver: (what: string, count = 1) => void passedOver.set(what, (passedOver.get(what) ?? 0) + count),
      offerFeatures: (choice: FeatureChoice) => void featureChoices.set(choice.layer, choice),
    }
    let deadline: number | undefined
    for await (const item of readSource(source, format, { ...options, ...listeners })) {
      if (performance.now() > (deadline ??= performance.now() + milliseconds)) {
        file = { ...file, partial: true }
        break
      }
      if (item.kind === 'fact') {
        const { head, relation, tail } = item.fact
        counts.facts++
        relations.add(relation)
        if (records.length < atMost.records) records.push(previewFact(head.name, relation, tail.name))
      } else if (item.kind === 'document') {
        const { mentions, pairs, assertions = [] } = item.document
        const labels = pairs.flatMap((pair) => pair.labels)
        counts.documents++
        counts.mentions += mentions.length
        counts.labels += labels.length
        counts.assertions += assertions.length
        for (const { relation } of [...labels, ...assertions]) if (relation !== null) relations.add(relation)
        if (records.length < atMost.records) records.push(previewDocument(item.document, request.encoding))
      }
    }
  } catch (error) {
    file = { ...file, failure: toFailure(error) }
  }
  return {
    ...file,
    path: source.path,
    counts,
    relations: [...relations],
    records,
    problems: problems.slice(0, atMost.problems),
    featureChoices: [...featureChoices.values()],
    notes: [
      ...assumed,
      ...[...passedOver].map(
        ([what, count]) =>
          `Passes over ${what}: ${file.partial ? 'at least ' : ''}${count.toLocaleString('en')}.`,
      ),
    ],
  }
}
