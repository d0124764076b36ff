/** Span and chain layers give mentions; relation layers, and the links of chains, give labels. */
import type { CorpusItem, MentionRecord } from '../../../shared/corpus.ts'
import { RelataError } from '../../../shared/errors.ts'
import { slice } from '../../../shared/text.ts'
import { joinAnnotations, type Annotation } from '../common/annotators.ts'
import { getLabel, type Arrow } from '../common/graph.ts'
import { broken, checkedSpan, documentItem, readPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { listDocuments, type Opener, type PlacedFile } from './archive.ts'
import { chainFeatures, getValue, shortName, type Cas, type CasAnnotation, type Layer } from './cas.ts'
import { chooseFeatures, guessFeatures } from './features.ts'
import { getStem, readCas } from './files.ts'
import { findAnnotationLayers, readGrammar } from './grammar.ts'
import { signAnnotations } from './project.ts'

/** A file or an archive. A document of a project is read with all of its annotators' files. */
export async function* readDocuments(path: string, options: ReadOptions): AsyncGenerator<CorpusItem> {
  // If one annotator's file cannot be read, the others are still imported.
  const failures: { file: string; error: RelataError }[] = []
  let anySound = false
  for await (const found of listDocuments(path, options)) {
    const files = 'files' in found ? await readFiles(found.files, failures, options) : []
    anySound ||= files.length > 0 || 'text' in found
    for (const { file, error } of anySound ? failures.splice(0) : [])
      options.problem({ file, cause: error.message.replace(`${file}: `, '') })
    if ('text' in found) {
      yield documentItem({ ...found, pairing: 'raw', mentions: [], pairs: [] }, path)
      continue
    }
    const guessed = [...(options.guessedFeatures ?? []), ...guessFeatures(files.map(({ cas }) => cas))]
    // A file that was edited by hand may have another text, whose offsets cannot be joined with the others'.
    for (const [text, same] of Map.groupBy(files, ({ cas }) => cas.text)) {
      const read = same.map((file) => ({ ...file, ...readLayers(file.path, file.cas, guessed, options) }))
      const shown = read.find(({ place }) => place?.role === 'curation') ?? read[0]
      if (!shown) continue
      const { title, fields } = shown.cas
      const document = {
        name: found.name ?? title ?? getStem(shown.path),
        ...joinAnnotations(text, signAnnotations(read, found.getState, options), options),
        ...(shown.sentences.length > 0 && { sentences: shown.sentences }),
        ...(fields && { fields }),
      }
      yield documentItem(document, shown.path, (offset) => shown.cas.findLine?.(offset))
    }
  }
  if (failures[0]) throw failures[0].error
}

async function readFiles(
  openers: readonly Opener[],
  failures: { file: string; error: RelataError }[],
  options: ReadOptions,
) {
  const files: (PlacedFile & { cas: Cas })[] = []
  for (const { path, open } of openers) {
    try {
      const file = await open()
      files.push({ ...file, cas: await readCas(file, options) })
    } catch (error) {
      if (!(error instanceof RelataError) || error.code !== 'bad-file') throw error
      failures.push({ file: path, error })
    }
  }
  return files
}

function readLayers(file: string, cas: Cas, guessed: readonly string[], options: ReadOptions) {
  const { text } = cas
  const layers = findAnnotationLayers(cas, options)
  const [mentions, arrows]: [MentionRecord[], Arrow[]] = [[], []]
  const positions = new Map<CasAnnotation, number>()
  const addMention = (annotation: CasAnnotation, type = '', id?: string) => {
    const span = checkedSpan(text, annotation.span, 'an annotation')
    positions.set(annotation, mentions.length)
    const entity = id ? { id, name: slice(text, span) } : undefined
    return mentions.push({ spans: [span], type: type.trim(), entity }) - 1
  }
  /** An end that is in no layer of mentions, such as a token, becomes a mention of no type. */
  const findEnd = (end: CasAnnotation) => positions.get(end) ?? addMention(end)
  /** Gives whether all the annotations were sound. */
  const readEach = ({ annotations }: Layer, read: (annotation: CasAnnotation) => void) => {
    let sound = 0
    for (const annotation of annotations)
      readPart({ file, line: annotation.line }, options, () => {
        read(annotation)
        sound++
      })
    return sound === annotations.length
  }
  const ofKind = (wanted: Layer['kind']) => layers.filter(({ kind }) => kind === wanted)

  for (const layer of ofKind('span')) {
    const { listNames, identifier } = chooseFeatures(layer, guessed, options)
    readEach(layer, (annotation) => {
      const [type, ...others] = listNames(annotation)
      addMention(annotation, type, getValue(annotation, identifier))
      if (others.length > 0) options.passOver?.('further types of mentions that have several', others.length)
    })
  }
  for (const layer of ofKind('chain'))
    readEach(layer, (link) => addMention(link, getValue(link, chainFeatures.type)))
  let isWhole = true
  for (const layer of ofKind('relation')) {
    const { listNames } = chooseFeatures(layer, guessed, options)
    const isSound = readEach(layer, (relation) => {
      const [source, target] = relation.ends ?? broken('a relation has no ends.')
      const [head, tail, names] = [findEnd(source), findEnd(target), listNames(relation)]
      for (const name of names.length > 0 ? names : ['']) arrows.push({ head, tail, label: getLabel(name) })
    })
    isWhole &&= isSound && !layer.hasBrokenRelations
  }
  for (const layer of ofKind('chain')) {
    readEach(layer, (link) => {
      const [head, tail] = [positions.get(link), link.next && positions.get(link.next)]
      if (head === undefined || tail === undefined) return
      arrows.push({
        head,
        tail,
        label: getLabel(getValue(link, chainFeatures.label) ?? shortName(layer.name)),
      })
    })
  }

  const hasRelationLayer = cas.hidesEmptyLayers === true || layers.some(({ kind }) => kind !== 'span')
  const annotation: Omit<Annotation, 'signature'> = {
    mentions,
    arrows,
    hasAllArrows: hasRelationLayer && isWhole,
  }
  const others = cas.layers.filter((layer) => !layers.includes(layer))
  return { annotation, sentences: readGrammar(cas, others, options) }
}
