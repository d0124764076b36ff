/** Annotation tools spread one document over several files, which are read together. */
import { basename, extname, resolve } from 'node:path'
import { annotationExtensions, configurationNames } from './brat/files.ts'
import { chemprotParts } from './chemprot.ts'
import { groupParts } from './common/parts.ts'
import { configurationName } from './label-studio/configuration.ts'
import { semeval2018Parts } from './semeval-2018.ts'
import { layersName } from './uima/layers.ts'
import { bundleProjects } from './uima/project.ts'
import { typeSystemName } from './uima/xmi.ts'

export interface Bundle {
  /** The file that a reader is given. */
  readonly path: string
  /** The other files of its document. */
  readonly together: readonly string[]
}

/**
 * Groups files into one bundle for each thing to read, in the order given. A tool's configuration files hold no
 * document, and are left out.
 */
export async function bundleFiles(paths: readonly string[], encoding?: string): Promise<Bundle[]> {
  const files = paths.filter((path) => !isConfiguration(basename(path)))
  const projects = bundleProjects(files)
  const others = files.filter((path) => !projects.members.has(path))
  const standoff = bundleStandoff(others)
  const taken = new Set(standoff.flatMap(({ path, together }) => [path, ...together]))
  const groups = await groupParts(
    others.filter((path) => !taken.has(path)),
    [chemprotParts, semeval2018Parts],
    encoding,
  )
  const parts = [...groups].map(([path, together]) => ({ path, together }))
  const bundles = new Map([...projects.bundles, ...standoff, ...parts].map((each) => [each.path, each]))
  const members = new Set([...projects.members, ...bundles.values().flatMap(({ together }) => together)])
  return files.flatMap((path) => bundles.get(path) ?? (members.has(path) ? [] : { path, together: [] }))
}

/** An export numbers a configuration whose name is taken, and puts a single file's name before it. */
function isConfiguration(name: string): boolean {
  const unnumbered = name.replace(/-\d+(?=\.\w+$)/, '')
  return (
    [...configurationNames, layersName].includes(unnumbered) ||
    unnumbered.endsWith(configurationName) ||
    typeSystemName.test(name)
  )
}

function bundleStandoff(paths: readonly string[]): Bundle[] {
  const extensions = [...annotationExtensions, '.txt']
  const byStem = Map.groupBy(paths, (path) => resolve(path.slice(0, path.length - extname(path).length)))
  return [...byStem.values()].flatMap((same) => {
    const [path, ...together] = extensions.flatMap(
      (wanted) => same.find((each) => extname(each).toLowerCase() === wanted) ?? [],
    )
    return path === undefined || together.length === 0 ? [] : [{ path, together }]
  })
}
