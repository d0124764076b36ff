/** UIMA's CAS in XMI and JSON, and the archives in which INCEpTION and WebAnno export a project or a document. */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { hull, slice, type Span } from '../../../shared/text.ts'
import { filesFor } from '../common/folders.ts'
import { buildGraph, graphFeatures } from '../common/graph.ts'
import { listSentences } from '../common/items.ts'
import { reportLosses } from '../common/losses.ts'
import { listTokens } from '../common/tokens.ts'
import { collectVocabulary } from '../common/vocabulary.ts'
import type { Format, WriteOptions } from '../format.ts'
import { isArchive } from './archive.ts'
import { startsAsCasJson, startsAsXmi } from './files.ts'
import { describeLayers, layersName, relationLayer, spanLayer } from './layers.ts'
import { readDocuments } from './read.ts'

export const uima: Format = {
  id: 'uima',
  name: 'UIMA CAS',
  extensions: ['.json', '.xmi', '.xml'],
  writesFolder: true,
  holds: [...graphFeatures, 'documentNames', 'tokens', 'entityIds', 'unlabelled'],
  recognises: ({ text }) => startsAsXmi(text) || startsAsCasJson(text),
  read: readDocuments,
  async write(items, path, options) {
    reportLosses(items, uima, options)
    for await (const { document, write } of filesFor(items, path, options))
      await write('.json', [JSON.stringify(toCasJson(document, options), null, 1), '\n'])
    options.companion?.(layersName, describeLayers(collectVocabulary(items)))
  },
}

export const inception: Format = {
  id: 'inception',
  name: 'INCEpTION archive',
  extensions: ['.zip'],
  binary: true,
  recognises: isArchive,
  read: readDocuments,
}

const segmentation = 'de.tudarmstadt.ukp.dkpro.core.api.segmentation.type'
const [annotationType, stringType] = ['uima.tcas.Annotation', 'uima.cas.String']
const [sofaId, viewName] = [1, '_InitialView']

function declareType(name: string, ranges: Record<string, string> = {}) {
  const features = Object.entries(ranges).map(
    ([feature, range]) => [feature, { '%NAME': feature, '%RANGE': range }] as const,
  )
  return { [name]: { '%NAME': name, '%SUPER_TYPE': annotationType, ...Object.fromEntries(features) } }
}

function toCasJson(document: DocumentRecord, options: WriteOptions) {
  const { text } = document
  const { mentions, arrows, bare, isJudged } = buildGraph(document, options, {
    canOmitArrows: true,
    canOmitLabels: true,
  })
  const annotations: object[] = []
  const add = (type: string, { start, end }: Span, features: object = {}) => {
    const id = sofaId + 1 + annotations.length
    annotations.push({ '%ID': id, '%TYPE': type, '@sofa': sofaId, begin: start, end, ...features })
    return id
  }
  const hulls = mentions.map(({ spans }) => hull(spans))
  for (const sentence of listSentences(document)) {
    const tokens = listTokens(text, sentence, hulls).filter((token) => slice(text, token).trim())
    if (tokens.length > 0) add(`${segmentation}.Sentence`, hull(tokens))
    for (const token of tokens) add(`${segmentation}.Token`, token)
  }
  const ids = mentions.map(({ spans, type, entity }) =>
    add(spanLayer, hull(spans), { label: type || undefined, identifier: entity?.id }),
  )
  // INCEpTION gives a relation the offsets of its target.
  for (const { head, tail, name } of [...arrows, ...bare.map((ends) => ({ ...ends, name: undefined }))])
    add(relationLayer, hull(hulls.slice(tail, tail + 1)), {
      '@Governor': ids[head],
      '@Dependent': ids[tail],
      label: name,
    })

  const sofa = {
    '%ID': sofaId,
    '%TYPE': 'uima.cas.Sofa',
    sofaNum: 1,
    sofaID: viewName,
    mimeType: 'text',
    sofaString: text,
  }
  return {
    '%TYPES': {
      ...declareType(`${segmentation}.Sentence`),
      ...declareType(`${segmentation}.Token`),
      ...declareType(spanLayer, { label: stringType, identifier: stringType }),
      ...(isJudged &&
        declareType(relationLayer, {
          Governor: annotationType,
          Dependent: annotationType,
          label: stringType,
        })),
    },
    '%FEATURE_STRUCTURES': [sofa, ...annotations],
    '%VIEWS': { [viewName]: { '%SOFA': sofaId, '%MEMBERS': annotations.map((_, at) => sofaId + 1 + at) } },
  }
}
