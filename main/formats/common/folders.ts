/** Formats of one document a file. */
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { CorpusItem, DocumentRecord } from '../../../shared/corpus.ts'
import type { WriteOptions } from '../format.ts'
import { explain } from './files.ts'
import { documentsOf } from './items.ts'

/** Makes the folder, and gives each document a path of its own directly inside it, without an extension. */
export async function* filesFor(items: Iterable<CorpusItem>, folder: string, { lose }: WriteOptions) {
  await mkdir(folder, { recursive: true }).catch(explain(folder))
  const uses = new Map<string, number>()
  // Some file systems ignore case and Unicode form.
  const keyOf = (name: string) => name.normalize().toLowerCase()
  for (const document of documentsOf(items)) {
    const wanted = stemOf(document)
    const safe = safeName(wanted)
    let [name, number] = [safe, uses.get(keyOf(safe)) ?? 1]
    while (uses.has(keyOf(name))) name = `${safe}-${++number}`
    uses.set(keyOf(name), 1).set(keyOf(safe), number)
    if (name !== wanted && document.pairing !== 'given') lose('document names, changed to suit files')
    yield { document, stem: join(folder, name) }
  }
}

/** A record is named `file #id`, and brat's addresses cannot hold a `#`. */
const stemOf = ({ name, id }: DocumentRecord) =>
  (name ?? id ?? 'document').replace(/(\.\w+)? #(?=\S+$)/, '-').replace(/\.(txt|ann|tsv)$/i, '')

/** One part of a path on any system: no separator, no leading dot, no device of Windows, under 255 bytes. */
const safeName = (name: string) =>
  name
    .slice(0, 75)
    .toWellFormed()
    .replace(/[\p{Cc}<>:"/\\|?*]|^[.~ ]|[. ]$/gu, '_')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)|^$/i, '_$&')
