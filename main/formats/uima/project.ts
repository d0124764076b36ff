/**
 * A project of WebAnno or INCEpTION. It has `annotation/DOCUMENT/ANNOTATOR.EXT` for each annotator,
 * `curation/DOCUMENT/CURATION_USER.EXT` for the curator, and the text as it was uploaded in `source/DOCUMENT`.
 * An XMI file is zipped with its type system.
 */
import { existsSync } from 'node:fs'
import { basename, dirname, extname, join, resolve, sep } from 'node:path'
import { z } from 'zod'
import type { Annotation } from '../common/annotators.ts'
import type { ReadOptions } from '../format.ts'
import { getStem } from './files.ts'

export const recordName = 'exportedproject.json'

export interface ProjectFile {
  readonly path: string
  /** The project's folder. */
  readonly root: string
  readonly document: string
  readonly annotator: string
  /** The `initial` file is the document as it was uploaded, before anybody worked on it. */
  readonly role: 'curation' | 'annotation' | 'initial'
}

/**
 * A document's folder is named after its uploaded file, extension and all, which tells it from a folder such as
 * `annotation/train`. A name with no extension needs the project's record or the source to vouch for it.
 */
export function parseProjectPath(
  path: string,
  exists: (path: string) => boolean = existsSync,
): ProjectFile | undefined {
  const folder = dirname(resolve(path))
  const [root, stage, document] = [dirname(dirname(folder)), basename(dirname(folder)), basename(folder)]
  if ((stage !== 'annotation' && stage !== 'curation') || !/\.(tsv|xmi|json|zip)$/i.test(path))
    return undefined
  const isDocument =
    /^\.[a-z][a-z\d]*$/i.test(extname(document)) ||
    [recordName, join('source', document)].some((name) => exists(join(root, name)))
  return isDocument
    ? withAnnotator({ path, root, document, annotator: '', role: stage }, getStem(path))
    : undefined
}

export const withAnnotator = (file: ProjectFile, annotator: string): ProjectFile => ({
  ...file,
  annotator,
  role: annotator === 'INITIAL_CAS' ? 'initial' : file.role,
})

/** INCEpTION's own records, and the same annotations in Java's serialisation. */
export const bookkeeping =
  /^((annotation|curation)_ser\/|(log|META-INF|guideline)\/|exportedproject[^/]*\.json$)/

/** A bundle for each annotated document of the unpacked projects among some files, and all the files that these account for. */
export function bundleProjects(paths: readonly string[]) {
  const files = paths.flatMap((path) => parseProjectPath(path) ?? [])
  const bySource = Map.groupBy(files, ({ root, document }) => join(root, 'source', document))
  const roots = [...new Set(files.map(({ root }) => root + sep))]
  const isRedundant = (path: string) =>
    bySource.has(path) ||
    roots.some(
      (root) => path.startsWith(root) && bookkeeping.test(path.slice(root.length).replaceAll(sep, '/')),
    )
  return {
    bundles: [...bySource.values()].flatMap(([first, ...others]) =>
      first ? [{ path: first.path, together: others.map(({ path }) => path) }] : [],
    ),
    members: new Set([
      ...files.map(({ path }) => path),
      ...paths.filter((path) => isRedundant(resolve(path))),
    ]),
  }
}

const projectRecord = z.object({
  source_documents: z.array(z.object({ name: z.string(), state: z.string() })),
  annotation_documents: z
    .array(z.object({ name: z.string(), user: z.string(), state: z.string() }))
    .catch([]),
})

/** How far the work on a file has come, where the project's record says so. */
export type GetState = (file: ProjectFile) => 'finished' | 'unfinished' | 'locked' | undefined

/** A record that is missing or unreadable says nothing. */
export function parseStates(json: string | undefined): GetState {
  const states = new Map<string, ReturnType<GetState>>()
  try {
    const record = projectRecord.parse(JSON.parse(json ?? ''))
    for (const { name, state } of record.source_documents)
      states.set(name, state === 'CURATION_FINISHED' ? 'finished' : 'unfinished')
    for (const { name, user, state } of record.annotation_documents)
      states.set(
        `${name}/${user}`,
        state === 'FINISHED' ? 'finished' : state === 'IGNORE' ? 'locked' : 'unfinished',
      )
  } catch {
    states.clear()
  }
  return ({ document, annotator, role }) =>
    states.get(role === 'curation' ? document : `${document}/${annotator}`)
}

/** Signs each file's annotation with the annotator whom its path names. A curator's labels overrule the others. */
export function signAnnotations(
  files: readonly { place?: ProjectFile; annotation: Omit<Annotation, 'signature'> }[],
  getState: GetState,
  { assume, passOver }: ReadOptions,
): Annotation[] {
  const all = files.map((file) => ({ ...file, state: file.place && getState(file.place) }))
  const locked = all.filter(({ state, annotation }) => state === 'locked' && annotation.mentions.length > 0)
  if (locked.length > 0) passOver?.("annotators' files that the project has locked", locked.length)
  const unlocked = all.filter(({ state }) => state !== 'locked')
  const worked = unlocked.filter(({ place }) => place?.role !== 'initial')
  // INCEpTION leaves a layer out of the file of somebody who made no annotation in it.
  const hasRelations = worked.some(({ annotation }) => annotation.hasAllArrows)
  const hasFinished = worked.some(({ state }) => state === 'finished')
  return (worked.length > 0 ? worked : unlocked).map(({ place, annotation, state }) => {
    if (!place || place.role === 'initial') return { ...annotation, signature: {} }
    const isCurator = place.role === 'curation'
    // Many never mark their work as finished, so that counts against an annotator only beside one who has.
    const isUnfinished = state === 'unfinished' && (isCurator || hasFinished)
    if (isUnfinished)
      assume?.(
        isCurator
          ? 'Where a curation is not finished, what the curator has not taken over is left as the annotators gave it.'
          : 'Where an annotator has not finished a document and another has, a missing arrow of theirs says nothing.',
      )
    const signature = isCurator ? { annotator: 'curator', adjudicated: true } : { annotator: place.annotator }
    return { ...annotation, signature, hasAllArrows: hasRelations && !isUnfinished }
  })
}
