/** The first import sets a project's language. Later ones say which files seem to be in another. */
import type { CorpusItem } from '../../../../shared/corpus.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { english, getBaseLanguage, getLanguageName, isEnglish } from '../../../../shared/languages.ts'
import { plural } from '../../../../shared/text.ts'
import type { ImportRequest } from '../../../../shared/views/corpus.ts'
import { detectLanguage, findCommonest, sampleLength } from '../../../language/detection.ts'
import type { Stage } from '../../../store/staging/stage.ts'
import { formatFor, readSource, type Source } from './sources.ts'

/** The first import's language is that of most of this many files, spread over all of them. */
const filesSampled = 7
/** Detection takes longer than importing a short file, so only this many files are checked. */
const filesChecked = 300

/** The middle of a long text, since a book may begin with a licence or a preface in another language. */
function getExcerpt(text: string): string {
  const start = Math.max(0, (text.length - sampleLength) >> 1)
  return text.slice(start, start + sampleLength)
}

async function readSample(source: Source, request: ImportRequest): Promise<string> {
  let sample = ''
  try {
    const format = await formatFor(source.path, request)
    // Relata's own export states its language.
    if (format.id === 'relata') return ''
    for await (const item of readSource(source, format, {
      ...request,
      isGlance: true,
      problem: () => undefined,
    })) {
      if (item.kind === 'document') sample += `${getExcerpt(item.document.text)}\n`
      if (sample.length >= sampleLength) break
    }
  } catch (error) {
    // The import itself says why the file cannot be read.
    if (!(error instanceof RelataError)) throw error
  }
  return sample
}

/** Sets the language from the files' text, if the project has none yet. Returns the notes that say so. */
export async function chooseLanguage(
  { language, staged }: Stage,
  sources: readonly Source[],
  request: ImportRequest,
): Promise<string[]> {
  if (language.isSettled) return []
  const votes: (string | undefined)[] = []
  for (const source of sources.filter((_, index) => index % Math.ceil(sources.length / filesSampled) === 0))
    votes.push(detectLanguage(await readSample(source, request)))
  const commonest = findCommonest(votes, english) ?? english
  if (isEnglish(commonest)) return []
  language.tag = staged.settings.language = commonest
  return [
    `The text seems to be in ${getLanguageName(commonest)}, so that is now the project’s language. The built-in mentions are for English only: entities will be learned from those that you mark or import.`,
  ]
}

/** Notes the files that seem to be in another language than the project. */
export function createLanguageCheck({ language }: Stage) {
  const filesByLanguage = new Map<string, string[]>()
  let files = 0
  return {
    async *passOn(source: Source, items: AsyncIterable<CorpusItem>): AsyncGenerator<CorpusItem> {
      const isChecked = files++ < filesChecked
      let sample = ''
      for await (const item of items) {
        if (isChecked && item.kind === 'document' && sample.length < sampleLength)
          sample += `${getExcerpt(item.document.text)}\n`
        yield item
      }
      const detected = detectLanguage(sample, language.tag)
      if (detected === undefined || detected === getBaseLanguage(language.tag)) return
      filesByLanguage.set(detected, [...(filesByLanguage.get(detected) ?? []), source.name])
    },
    listNotes: () =>
      [...filesByLanguage].map(([detected, [first = '', ...others]]) => {
        const subject =
          others.length > 0 ? `${first} and ${plural(others.length, 'other file')} seem` : `${first} seems`
        return `${subject} to be in ${getLanguageName(detected)}, but the project’s language is ${getLanguageName(language.tag)}. A project reads all its text as one language.`
      }),
  }
}
