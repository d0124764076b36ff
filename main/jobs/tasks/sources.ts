/** From the paths that a user gave to the files to read. */
import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, extname, join, resolve } from 'node:path'
import type { CorpusItem, DocumentRecord } from '../../../shared/corpus.ts'
import { fileError, RelataError } from '../../../shared/errors.ts'
import { limits } from '../../../shared/limits.ts'
import type { ImportRequest } from '../../../shared/views/corpus.ts'
import { detectFormat, formatOf, formats } from '../../formats/catalogue.ts'
import type { Format, ReadOptions } from '../../formats/format.ts'
import { readAddresses } from '../../formats/tables/lists.ts'

export interface Source {
  readonly path: string
  /** Its path from the folder that was given, or else its own name. */
  readonly name: string
  /** Whether it was only found in a folder, where a file of no known format is passed over. */
  readonly inFolder: boolean
  readonly url?: string
}

/** A file of this name among others lists their addresses. */
const addressesName = 'urls.tsv'

const byName = new Intl.Collator('en', { numeric: true })

export async function sourcesOf({ paths, urls, format }: ImportRequest): Promise<Source[]> {
  const extensions = (format === undefined ? formats : [formatOf(format)]).flatMap((each) => each.extensions)
  const found = paths.flatMap((path) => filesAt(path, extensions))
  const isAddresses = ({ path }: Source) =>
    (urls !== undefined && resolve(path) === resolve(urls)) ||
    (found.length > 1 && basename(path) === addressesName)
  const addresses = new Map<string, string>()
  for (const path of [
    ...found.filter(isAddresses).map(({ path }) => path),
    ...(urls === undefined ? [] : [urls]),
  ]) {
    for await (const [file, url] of readAddresses(path))
      addresses.set(file, url).set(resolve(dirname(path), file), url)
  }

  const annotated = new Set(found.map(({ path }) => path).filter((path) => extname(path) === '.ann'))
  const sources = found
    .filter(
      (source) =>
        !isAddresses(source) &&
        !(extname(source.path) === '.txt' && annotated.has(annotationsOf(source.path))),
    )
    .map((source) => ({
      ...source,
      url:
        addresses.get(resolve(source.path)) ??
        addresses.get(source.name) ??
        addresses.get(basename(source.path)),
    }))
  if (sources.length === 0)
    throw fileError({ file: paths.join(', '), cause: 'there is no file of a format that Relata reads.' })
  return sources
}

/** brat keeps a text's annotations beside it, and its reader starts from those. */
const annotationsOf = (text: string) => text.replace(/\.txt$/, '.ann')

function filesAt(path: string, extensions: readonly string[]): Source[] {
  if (!existsSync(path)) throw fileError({ file: path, cause: 'there is no such file or folder.' })
  if (!statSync(path).isDirectory()) return [{ path, name: basename(path), inFolder: false }]
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .map((name) => ({ path: join(path, name), name: name.replaceAll('\\', '/'), inFolder: true }))
    .filter(({ name }) => !/(^|\/)(\.|~\$|__MACOSX)/.test(name))
    .filter(
      ({ name }) => extensions.includes(extname(name).toLowerCase()) || basename(name) === addressesName,
    )
    .filter((source) => statSync(source.path, { throwIfNoEntry: false })?.isFile())
    .sort((a, b) => byName.compare(a.name, b.name))
}

export async function formatFor(
  path: string,
  { format: id, encoding }: Pick<ImportRequest, 'format' | 'encoding'>,
): Promise<Format> {
  const format = id === undefined ? await detectFormat(path, encoding) : formatOf(id)
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > limits.fileBytes)
    await tryHuge(path, format, encoding)
  return format
}

/** An import starts with a digest of the whole file. The first record shows at once whether that would be in vain. */
async function tryHuge(path: string, format: Format, encoding: string | undefined): Promise<void> {
  try {
    const items = format.read?.(path, { encoding, problem: () => undefined })[Symbol.asyncIterator]()
    await items?.next()
    await items?.return?.()
  } catch (error) {
    if (error instanceof RelataError && error.code === 'too-large') throw error
  }
}

/** A file's items, its documents named after it where they have no name of their own. */
export async function* readSource(
  source: Source,
  format: Format,
  options: ReadOptions & Pick<ImportRequest, 'split'>,
): AsyncGenerator<CorpusItem> {
  if (!format.read) throw new RelataError('bad-input', `${format.name} can be written but not read.`)
  let number = 0
  const placed = (document: DocumentRecord): DocumentRecord => {
    const isWholeFile = ++number === 1 && document.id === undefined && document.pairing === 'raw'
    return {
      ...document,
      name: document.name ?? (isWholeFile ? source.name : `${source.name} #${document.id ?? number}`),
      url: source.url ?? document.url,
      split: options.split ?? document.split,
    }
  }
  for await (const item of format.read(source.path, options)) {
    yield item.kind === 'document' ? { ...item, document: placed(item.document) } : item
  }
}
