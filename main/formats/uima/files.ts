/** The files that hold a CAS, on disk or in an archive, whichever of TSV, XMI and JSON they are written in. */
import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileError } from '../../../shared/errors.ts'
import { readText } from '../common/files.ts'
import { chooseXmlEncoding, findRoot } from '../common/xml.ts'
import type { ReadOptions } from '../format.ts'
import { parseTsv } from '../webanno/annotations.ts'
import type { Cas } from './cas.ts'
import { parseCasJson } from './json.ts'
import { buildCas, type TypeSystem } from './structures.ts'
import { parseTypeSystem, parseXmi } from './xmi.ts'

export const startsAsTsv = (text: string): boolean => /^#FORMAT=WebAnno TSV 3/m.test(text.slice(0, 1000))
export const startsAsXmi = (text: string): boolean =>
  findRoot(text) === 'xmi:XMI' && /\/uima\/t?cas\.ecore/.test(text)
export const startsAsCasJson = (text: string): boolean =>
  /^\s*\{\s*"(%(HEADER|TYPES|FEATURE_STRUCTURES|VIEWS)|_context|_views|_referenced_fss)"\s*:/.test(text)

export const startsAsCas = (text: string): boolean =>
  startsAsTsv(text) || startsAsXmi(text) || startsAsCasJson(text)

export interface CasFile {
  /** Its path, which inside an archive continues the archive's. */
  readonly path: string
  readonly readText: () => Promise<string> | string
  /** The description of its type system, if one lies beside it. */
  readonly readTypes: () => Promise<TypeSystem> | undefined
}

export async function readCas(file: CasFile, options: ReadOptions): Promise<Cas> {
  const { path } = file
  const text = await file.readText()
  if (/^\s*\{/.test(text)) return buildCas(parseCasJson(text, path), path, options)
  if (/^\s*</.test(text))
    return buildCas(await parseXmi(text, path, (await file.readTypes()) ?? new Map()), path, options)
  if (/^#Text=/m.test(text)) return parseTsv(text, path, options)
  throw fileError({
    file: path,
    cause: 'it holds no WebAnno TSV 3 sentence, and is no UIMA CAS XMI or JSON.',
  })
}

export function openCasFile(path: string, options: ReadOptions): CasFile {
  const read = async (file: string) => readText(file, { encoding: await chooseXmlEncoding(file, options) })
  return {
    path,
    readText: () => read(path),
    readTypes() {
      const types = ['TypeSystem.xml', 'typesystem.xml']
        .map((name) => join(dirname(path), name))
        .find((each) => existsSync(each) && statSync(each).isFile())
      return types === undefined ? undefined : read(types).then((xml) => readTypeSystem(xml, types))
    },
  }
}

/** The tools write an archive's files in UTF-8. */
export const decodeEntry = (bytes: Buffer): string => legacyHookDecode(bytes, 'utf-8')

/** Every file of a project comes with the same long description, so it is parsed once for all of them. */
let latest: { xml: string; types: TypeSystem } | undefined

export async function readTypeSystem(xml: string, file: string): Promise<TypeSystem> {
  if (latest?.xml !== xml) latest = { xml, types: await parseTypeSystem(xml, file) }
  return latest.types
}

export const getStem = (path: string): string => basename(path).replace(/(?<=.)\.[^.]*$/, '')
