/** Corpora whose texts and annotations are in separate files. Those belong together that cite the same ids, whatever their names. */
import { readdirSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { RelataError } from '../../../shared/errors.ts'
import type { ReadOptions } from '../format.ts'
import { readFileSample, readText } from './files.ts'

export interface PartsLayout {
  /** Whether a file's start is that of the part whose ids the others cite. */
  readonly isMain: (start: string) => boolean
  readonly listIds: (main: string) => Iterable<string>
  /** The ids that a file's start cites, if it could be one of the other parts. */
  readonly listCited: (start: string) => string[]
}

/** These are never parts, so a folder of many such files is not opened twice. */
const otherFormats = /\.(ann|a1|a2|jsonl?|html?|md|conllu|xmi|pdf|docx|epub|xlsx|zip|parquet)$/i
const bytesToTell = 4096

/** Each main part among some files, with the other parts that cite it. */
export async function groupParts(
  paths: readonly string[],
  layouts: readonly PartsLayout[],
  encoding?: string,
) {
  const groups = new Map<string, string[]>()
  const candidates = paths.length > 1 ? paths.filter((path) => !otherFormats.test(path)) : []
  const readStart = (path: string, bytes?: number) =>
    orNothing(readFileSample(path, encoding, bytes).then(({ text }) => text))
  const mains: { path: string; layout: PartsLayout; ids: ReadonlySet<string> }[] = []
  for (const path of candidates) {
    const start = await readStart(path, bytesToTell)
    const layout = layouts.find(({ isMain }) => isMain(start))
    if (!layout) continue
    // The ids are ASCII, so any encoding will do in which the file can be read.
    const text = await orNothing(readText(path, { encoding: encoding ?? 'windows-1252' }))
    mains.push({ path, layout, ids: new Set(layout.listIds(text)) })
    groups.set(path, [])
  }
  for (const path of mains.length > 0 ? candidates.filter((each) => !groups.has(each)) : []) {
    const start = await readStart(path)
    const cited = new Map(layouts.map((layout) => [layout, layout.listCited(start)]))
    const [best] = mains
      .map(({ path: main, layout, ids }) => {
        const own = cited.get(layout) ?? []
        return {
          main,
          share: own.filter((id) => ids.has(id)).length / own.length,
          likeness: countShared(main, path),
        }
      })
      .filter(({ share }) => share >= 0.25)
      .sort((a, b) => b.share - a.share || b.likeness - a.likeness)
    if (best) groups.get(best.main)?.push(path)
  }
  return groups
}

/** A file's faults are reported when it is imported. */
const orNothing = (reading: Promise<string>) =>
  reading.catch((error: unknown) => {
    if (error instanceof RelataError) return ''
    throw error
  })

/** The length of the start that two paths share. */
function countShared(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** All the parts that a file belongs with. Where it was given alone and `needsOthers`, they are sought beside it. */
export async function findParts(
  given: string,
  layout: PartsLayout,
  { together = [], encoding, assume }: ReadOptions,
  needsOthers: boolean,
): Promise<string[]> {
  if (together.length > 0 || !needsOthers) return [given, ...together]
  const folder = dirname(resolve(given))
  const beside = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
  const groups = [...(await groupParts(beside, [layout], encoding))].map(([main, others]) => [
    main,
    ...others,
  ])
  const parts = groups.find((group) => group.includes(resolve(given))) ?? [given]
  const others = parts
    .filter((path) => resolve(path) !== resolve(given))
    .map((path) => path.slice(folder.length + 1))
  if (others.length > 0)
    assume?.(`Also read ${others.join(' and ')}, from the same folder, for the same texts.`)
  return parts
}
