/** From the paths that a user gave to the files to read. */
import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, extname, join, resolve } from 'node:path'
import type { CorpusItem, DocumentRecord } from '../../../../shared/corpus.ts'
import { fileError, RelataError } from '../../../../shared/errors.ts'
import { findTitleField, findUrlField } from '../../../../shared/fields.ts'
import { limits } from '../../../../shared/limits.ts'
import { plural } from '../../../../shared/text.ts'
import type { ImportRequest } from '../../../../shared/views/corpus.ts'
import { bundleFiles } from '../../../formats/bundles.ts'
import { detectFormat, getFormat, formats, glimpseOfText } from '../../../formats/catalogue.ts'
import type { Format, ReadOptions } from '../../../formats/format.ts'
import { readAddresses } from '../../../formats/tables/lists.ts'
import { surveyFeatures } from '../../../formats/uima/survey.ts'
import { manifestName } from '../../common/replace-folder.ts'
import { findNameFiles } from './relation-names.ts'

export interface Source {
  readonly path: string
  /** Its path from the folder that was given, or else its own name. */
  readonly name: string
  /** Whether it was only found in a folder, where a file of no known format is passed over. */
  readonly inFolder: boolean
  readonly url?: string
  /** The other files of its document. */
  readonly together?: readonly string[]
  readonly isOneOfSeveral?: boolean
  readonly guessedFeatures?: readonly string[]
}

/** A file of this name among others lists their addresses. */
const addressesName = 'urls.tsv'

const byName = new Intl.Collator('en', { numeric: true })

const namesListed = 200

/** What a desktop or an office program leaves in a folder. It holds nothing of the user's. */
const litter = /^(\.DS_Store|\._.*|\.~lock\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini)$/

export const listSources = async (request: ImportRequest): Promise<Source[]> =>
  (await findSources(request)).sources

/** The files to read, and sentences that name those of a folder that are not read. */
export async function findSources({ paths, urls, format, encoding, features }: ImportRequest) {
  const found = paths.flatMap(filesAt)
  const visible = found.filter(({ name, inFolder }) => !inFolder || !isHidden(name))
  const isAddresses = ({ path }: FoundFile) =>
    (urls !== undefined && resolve(path) === resolve(urls)) ||
    (visible.length > 1 && basename(path) === addressesName)
  const addresses = new Map<string, string>()
  for (const path of [
    ...visible.filter(isAddresses).map(({ path }) => path),
    ...(urls === undefined ? [] : [urls]),
  ]) {
    for await (const [file, url] of readAddresses(path, { encoding }))
      addresses.set(file, url).set(resolve(dirname(path), file), url)
  }

  const nameFiles = await findNameFiles(visible.map(({ path }) => path))
  const isNames = (file: FoundFile) => nameFiles.some(({ path }) => path === resolve(file.path))
  const files = visible.filter((file) => !isAddresses(file) && !isNames(file))
  const bundled = await bundleFiles(
    files.map(({ path }) => path),
    encoding,
  )
  const bundles = new Map(bundled.map((bundle) => [bundle.path, bundle]))
  const extensions = (format === undefined ? formats : [getFormat(format)]).flatMap((each) => each.extensions)
  const { read = [], unread = [] } = Object.groupBy(
    files.filter(({ path }) => bundles.has(path)),
    ({ path, inFolder }) => {
      // Files that cite each other's ids are data, whatever their extensions.
      const isBundled = format === undefined && Boolean(bundles.get(path)?.together.length)
      return !inFolder || isBundled || extensions.includes(extname(path).toLowerCase()) ? 'read' : 'unread'
    },
  )
  const guessedFeatures = await surveyFeatures(
    read.flatMap(({ path }) => [path, ...(bundles.get(path)?.together ?? [])]),
    { features, encoding },
  )
  const sources = read.map((file): Source => ({
    ...file,
    ...bundles.get(file.path),
    isOneOfSeveral: read.length > 1,
    guessedFeatures,
    url: addresses.get(resolve(file.path)) ?? addresses.get(file.name) ?? addresses.get(basename(file.path)),
  }))
  const hidden = found.filter(({ name, inFolder }) => inFolder && isHidden(name))
  const notes = await describeUnread(unread, hidden, { format, encoding })
  if (sources.length > 0 || nameFiles.some(({ isChosen }) => isChosen))
    return { sources, unread: notes, nameFiles }
  const cause = ['there is no file of a format that Relata reads.', ...notes].join(' ')
  throw fileError({ file: paths.join(', '), cause })
}

type FoundFile = Pick<Source, 'path' | 'name' | 'inFolder'>

const isHidden = (name: string) => /(^|\/)\./.test(name)

function filesAt(path: string): FoundFile[] {
  if (!existsSync(path)) throw fileError({ file: path, cause: 'there is no such file or folder.' })
  if (!statSync(path).isDirectory()) return [{ path, name: basename(path), inFolder: false }]
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .map((name) => ({ path: join(path, name), name: name.replaceAll('\\', '/'), inFolder: true }))
    .filter(({ name }) => !name.split('/').some((part) => litter.test(part) || part === manifestName))
    .filter((source) => statSync(source.path, { throwIfNoEntry: false })?.isFile())
    .sort((a, b) => byName.compare(a.name, b.name))
}

/** A sentence for each cause, with the names of its files. Of a hidden folder, only the folder is named. */
async function describeUnread(
  unread: readonly FoundFile[],
  hidden: readonly FoundFile[],
  { format, encoding }: Pick<ImportRequest, 'format' | 'encoding'>,
): Promise<string[]> {
  const hiddenNames = new Set(hidden.map(({ name }) => /^(.*?\/)??\.[^/]*/.exec(name)?.[0] ?? name))
  const files = [...hiddenNames].slice(0, namesListed).map((name) => ({ name, cause: 'it is hidden.' }))
  for (const { path, name } of unread.slice(0, namesListed)) {
    const cause =
      format === undefined
        ? await whyUnread(path, encoding)
        : `its extension is not one of ${getFormat(format).name}'s.`
    files.push({ name, cause })
  }
  const notes = [...Map.groupBy(files, ({ cause }) => cause)].map(
    ([cause, same]) => `Not read: ${same.map(({ name }) => name).join(', ')}: ${cause}`,
  )
  const unlisted = unread.length + hiddenNames.size - files.length
  return unlisted > 0 ? [...notes, `Not read: ${plural(unlisted, 'further file')}.`] : notes
}

/**
 * Why a folder's file is not read. Backups and scripts may look like data, so an unknown extension keeps a file out.
 */
async function whyUnread(path: string, encoding: string | undefined): Promise<string> {
  try {
    const { name } = await detectFormat(path, encoding)
    return `it looks like ${name}, but has another extension; import it by itself.`
  } catch (error) {
    if (!(error instanceof RelataError)) throw error
    return error.message.replace(`${path}: `, '').replace(/; [^;]*--\w.*$/, '.')
  }
}

export async function formatFor(
  path: string,
  { format: id, encoding, mapping }: Pick<ImportRequest, 'format' | 'encoding' | 'mapping'>,
): Promise<Format> {
  const format = id === undefined ? await detectFormat(path, encoding, mapping) : getFormat(id)
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > limits.fileBytes)
    await tryHuge(path, format, encoding)
  if (id !== undefined && !format.binary) await glimpseOfText(path, encoding)
  return format
}

/**
 * Reads the first record of a huge file, so that one which is too large is refused before the slow digest of all of it.
 */
async function tryHuge(path: string, format: Format, encoding: string | undefined): Promise<void> {
  try {
    const items = format.read?.(path, { encoding, problem: () => undefined })[Symbol.asyncIterator]()
    await items?.next()
    await items?.return?.()
  } catch (error) {
    if (error instanceof RelataError && error.code === 'too-large') throw error
  }
}

/** Reads a file's items. Documents without a name of their own are named by their title field, or else after the file. */
export async function* readSource(
  source: Source,
  format: Format,
  options: ReadOptions & Pick<ImportRequest, 'split'> & { readonly namesByFile?: boolean },
): AsyncGenerator<CorpusItem> {
  if (!format.read) throw new RelataError('bad-input', `${format.name} can be written but not read.`)
  let number = 0
  const placed = (document: DocumentRecord): DocumentRecord => {
    const isWholeFile = ++number === 1 && document.id === undefined && document.pairing === 'raw'
    return {
      ...document,
      name:
        (options.namesByFile && isWholeFile && document.source ? undefined : document.name) ??
        // The title in a file's properties is often a template's, so such a document is cited by its file.
        (format.isOneDocument ? undefined : findTitleField(document.fields)) ??
        (isWholeFile ? source.name : `${source.name} #${document.id ?? number}`),
      url: source.url ?? document.url ?? findUrlField(document.fields),
      split: options.split ?? document.split,
    }
  }
  const { together, isOneOfSeveral, guessedFeatures } = source
  for await (const item of format.read(source.path, {
    ...options,
    together,
    isOneOfSeveral,
    guessedFeatures,
  })) {
    yield item.kind === 'document' ? { ...item, document: placed(item.document) } : item
  }
}
