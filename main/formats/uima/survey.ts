/** Chooses one feature of each layer for a whole import, since a short file alone gives too little to guess from. */
import { RelataError } from '../../../shared/errors.ts'
import { readFileSample } from '../common/files.ts'
import type { ReadOptions } from '../format.ts'
import { isArchive, listDocuments } from './archive.ts'
import type { Cas } from './cas.ts'
import { findUnknownFeatures, guessFeatures, unknownFeatureError } from './features.ts'
import { readCas, startsAsCas } from './files.ts'

const filesSurveyed = 30
/** A folder may hold many thousands of files of other formats. */
const filesTried = 300

/** Guesses each layer's feature from an import's first CAS files, and refuses a named feature that no file has. */
export async function surveyFeatures(
  paths: readonly string[],
  { features = [], encoding }: Pick<ReadOptions, 'features' | 'encoding'>,
): Promise<string[]> {
  if (paths.length < 2 && features.length === 0 && !/\.zip$/i.test(paths.join())) return []
  const tried =
    features.length > 0
      ? paths
      : paths.filter((each) => /\.(tsv|xmi|xml|json|zip)$/i.test(each)).slice(0, filesTried)
  const surveyed: Cas[] = []
  let unknown = features
  for await (const cas of readSoundFiles(tried, { encoding, problem: () => undefined })) {
    unknown = findUnknownFeatures(unknown, [cas])
    if (surveyed.length < filesSurveyed) surveyed.push(cas)
    if (surveyed.length >= filesSurveyed && unknown.length === 0) break
  }
  if (unknown[0] !== undefined) throw unknownFeatureError(unknown[0], surveyed)
  return guessFeatures(surveyed)
}

/** A file's faults are reported when it is imported. */
async function* readSoundFiles(paths: readonly string[], options: ReadOptions): AsyncGenerator<Cas> {
  for (const path of paths) {
    try {
      const sample = await readFileSample(path, options.encoding)
      if (!startsAsCas(sample.text) && !isArchive(sample)) continue
      for await (const document of listDocuments(path, options))
        for (const { open } of 'files' in document ? document.files : [])
          yield await readCas(await open(), options)
    } catch (error) {
      if (!(error instanceof RelataError)) throw error
    }
  }
}
