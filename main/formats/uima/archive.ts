/** Finds the documents, and each one's files, in a project's archive, in an unpacked project, or in a lone file. */
import { readFile, stat } from 'node:fs/promises'
import { basename, join, posix, resolve } from 'node:path'
import { fileError } from '../../../shared/errors.ts'
import { limits } from '../../../shared/limits.ts'
import { readFileSample } from '../common/files.ts'
import { listZip, readZipBytes, type ZipEntry } from '../common/zip.ts'
import type { FileSample, ReadOptions } from '../format.ts'
import { decodeEntry, getStem, openCasFile, readTypeSystem, startsAsCas, type CasFile } from './files.ts'
import {
  bookkeeping,
  parseProjectPath,
  parseStates,
  recordName,
  withAnnotator,
  type GetState,
  type ProjectFile,
} from './project.ts'
import { typeSystemName } from './xmi.ts'

export interface PlacedFile extends CasFile {
  readonly place?: ProjectFile
}

export type FoundDocument =
  | { readonly name?: string; readonly files: readonly Opener[]; readonly getState: GetState }
  /** A project's source that nobody has opened. */
  | { readonly name: string; readonly text: string }

/** An inner archive is unpacked only when its file is wanted, and may turn out to be damaged. */
export interface Opener {
  readonly path: string
  readonly open: () => Promise<PlacedFile> | PlacedFile
}

export const isArchive = ({ zipDirectory = '' }: FileSample): boolean =>
  /exportedproject\d*\.json|(annotation|curation)(_ser)?\/[^/\0]{1,255}\/[^/\0]{1,255}\.(tsv|xmi|json|zip|ser)|\.xmi|TypeSystem\.xml/.test(
    zipDirectory,
  )

export async function* listDocuments(path: string, options: ReadOptions): AsyncGenerator<FoundDocument> {
  const place = parseProjectPath(path)
  const openZip = createZipOpener()
  if (!place && (await readFileSample(path)).zipDirectory !== undefined) {
    yield* listArchived(path, openZip(await readZipBytes(path), path), openZip, options)
    return
  }
  const files = [path, ...(options.together ?? [])].map((file) => ({
    path: file,
    open: async () =>
      /\.zip$/i.test(file)
        ? openInner(file, openZip(await readZipBytes(file), file), parseProjectPath(file))
        : { ...openCasFile(file, options), place: parseProjectPath(file) },
  }))
  yield { name: place?.document, files, getState: await readStates(place) }
}

type Entries = ReadonlyMap<string, ZipEntry>
type OpenZip = (bytes: Buffer, file: string) => Entries

/** An archive and those inside it share one limit. */
function createZipOpener(): OpenZip {
  let used = 0
  const wanted = (name: string) => !/(^|\/)(__MACOSX\/|\.)/.test(name)
  return (bytes, file) => {
    const entries = listZip(bytes, file, { wanted, limit: limits.projectArchiveBytes, used })
    used += entries.values().reduce((sum, { size }) => sum + size, 0)
    return entries
  }
}

function openEntry(archive: string, name: string, entries: Entries): CasFile {
  const read = (entry: string) => decodeEntry(entries.get(entry)?.unpack() ?? Buffer.alloc(0))
  const types = ['TypeSystem.xml', 'typesystem.xml']
    .map((each) => posix.join(posix.dirname(name), each))
    .find((each) => entries.has(each))
  return {
    path: join(archive, name),
    readText: () => read(name),
    readTypes: () => (types === undefined ? undefined : readTypeSystem(read(types), join(archive, types))),
  }
}

const mayBeCas = (name: string) => /\.(tsv|xmi|xml|json)$/i.test(name) && !typeSystemName.test(basename(name))

function openInner(path: string, entries: Entries, place: ProjectFile | undefined): PlacedFile {
  const name = entries.keys().find(mayBeCas)
  if (name === undefined) throw fileError({ file: path, cause: 'it holds no WebAnno TSV, XMI or JSON file.' })
  // Older versions give the archive a temporary name, and the annotator's to the file in it.
  const isTemporary = /^(webanno|inception)\D*\d{6,}/.test(basename(path))
  return {
    ...openEntry(path, name, entries),
    place: place && isTemporary ? withAnnotator(place, getStem(name)) : place,
  }
}

function* listArchived(
  archive: string,
  entries: Entries,
  openZip: OpenZip,
  { passOver, progress }: ReadOptions,
): Generator<FoundDocument> {
  const paths = new Map(entries.keys().map((name) => [resolve(archive, name), name]))
  const readEntry = (path: string) => entries.get(paths.get(path) ?? '')?.unpack()
  const files = [...paths.keys()].flatMap((path) => parseProjectPath(path, (each) => paths.has(each)) ?? [])
  const root =
    files[0]?.root ??
    resolve(archive, entries.keys().find((name) => basename(name) === recordName) ?? recordName, '..')
  const rest = new Map(
    paths.entries().map(([path, name]) => [path.slice(root.length + 1).replaceAll('\\', '/'), name]),
  )
  if (
    files.length === 0 &&
    rest.keys().some((name) => /^(annotation|curation)_ser\/.*(?<!INITIAL_CAS)\.ser$/.test(name))
  ) {
    const cause =
      "its annotations are only in INCEpTION's own binary form; export the project again, with UIMA CAS JSON or XMI as the secondary format."
    throw fileError({ file: archive, cause })
  }

  const record = readEntry(join(root, recordName))
  const getState = parseStates(record && decodeEntry(record))
  const toOpener = (name: string, place?: ProjectFile): Opener => {
    const path = join(archive, name)
    const open = () =>
      /\.zip$/i.test(name)
        ? openInner(path, openZip(entries.get(name)?.unpack() ?? Buffer.alloc(0), path), place)
        : { ...openEntry(archive, name, entries), place }
    return { path, open }
  }
  const byDocument = Map.groupBy(files, ({ document }) => document)
  let done = 0
  for (const [name, same] of byDocument) {
    yield { name, getState, files: same.map((place) => toOpener(paths.get(place.path) ?? '', place)) }
    progress?.(++done / byDocument.size)
  }

  const isRead = new Set(files.map(({ path }) => paths.get(path)))
  for (const [inProject, name] of rest) {
    const source = /^source\/([^/]+)$/.exec(inProject)?.[1]
    if (isRead.has(name) || byDocument.has(source ?? '') || bookkeeping.test(inProject)) continue
    if (typeSystemName.test(basename(name))) continue
    const isText = source !== undefined && /\.txt$/i.test(source)
    const text = isText || mayBeCas(name) ? decodeEntry(entries.get(name)?.unpack() ?? Buffer.alloc(0)) : ''
    if (startsAsCas(text)) yield { name: source, getState, files: [toOpener(name)] }
    else if (isText && text.trim()) yield { name: source, text }
    else
      passOver?.(
        source ? 'sources that nobody has opened and that are not plain text' : 'other files of the archive',
      )
  }
}

/** The record lists every document, so it is parsed once for all of them. */
let latest: { key: string; getState: GetState } | undefined

async function readStates(place: ProjectFile | undefined): Promise<GetState> {
  const path = place && join(place.root, recordName)
  const found = path && (await stat(path).catch(() => undefined))
  if (!found || !found.isFile()) return parseStates(undefined)
  const key = `${found.mtimeMs} ${found.size} ${path}`
  if (latest?.key !== key)
    latest = { key, getState: parseStates(await readFile(path, 'utf8').catch(() => '')) }
  return latest.getState
}
