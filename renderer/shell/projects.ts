import { useQueryClient } from '@tanstack/react-query'
import { isCancellation } from '../../shared/errors.ts'
import { plural } from '../../shared/text.ts'
import type { DatasetInfo } from '../../shared/views/corpus.ts'
import type { ProjectInfo } from '../../shared/views/project.ts'
import { followProject } from '../api/ApiProvider.tsx'
import { call } from '../api/index.ts'
import { useCommands } from '../commands/index.ts'
import { useNavigation, type Place } from '../navigation.tsx'
import { toMessage } from '../toMessage.ts'
import { askToRestore } from '../screens/projects/restoring.ts'
import { useToasts } from '../widgets/index.ts'
import { offerTour } from './tourMemory.ts'

const filters = [{ name: 'Relata project', extensions: ['relata'] }]

export const isProjectFile = (path: string) => /\.relata$/i.test(path)

async function askForNewPath(name: string) {
  const path = await call('dialog.save', {
    title: 'Where to keep the project',
    filters,
    name: `${name}.relata`,
  })
  // Not every system's dialog adds the extension.
  return path === null || isProjectFile(path) ? path : `${path}.relata`
}

/** The ways into a project. Each lands on the screen where work begins, and shows its own failure. */
export function useProjects() {
  const client = useQueryClient()
  const toasts = useToasts()
  const { go } = useNavigation()

  async function enter(opening: Promise<unknown>, place: Place = { screen: 'label' }) {
    await opening
    await followProject(client)
    go(place)
  }

  /** A project that does not open is offered from its backups, if it has any. */
  async function open(path: string) {
    try {
      await enter(call('project.open', { path }))
    } catch (error) {
      if (isCancellation(error)) return
      if ((await call('backups.list', { project: path })).backups.length === 0) throw error
      askToRestore({ project: path, failure: toMessage(error) })
    }
  }

  const reporting =
    <Inputs extends unknown[]>(task: (...inputs: Inputs) => Promise<void>) =>
    (...inputs: Inputs) =>
      void task(...inputs).catch(toasts.error)

  return {
    create: reporting(async (importPaths?: readonly string[]) => {
      const path = await askForNewPath('Untitled')
      if (path) await enter(call('project.create', { path }), { screen: 'corpus', importPaths })
    }),
    open: reporting(open),
    browse: reporting(async () => {
      const [path] = await call('dialog.open', { title: 'Open a project', filters, pick: 'file' })
      if (path) await open(path)
    }),
    openSample: reporting(async () => {
      await call('project.openSample', {})
      await enter(call('project.current', {}).then(offerTour))
    }),
    openDataset: reporting(async ({ id, name }: DatasetInfo) => {
      const path = await askForNewPath(name)
      if (path) await enter(call('datasets.open', { id, path }))
    }),
    backUp: reporting(async () => {
      const { labels } = await call('backups.make', {})
      toasts.show(`Backed up, with ${plural(labels, 'label')}.`)
    }),
    /** Leaves its failure to the caller, whose dialog is still open. */
    restore: async (backup: string) => {
      const path = await call('backups.restore', { backup })
      await enter(call('project.open', { path }))
      toasts.show(`Restored as ${path}`)
    },
    close: reporting(() => enter(call('project.close', {}))),
    reveal: reporting((path: string) => call('shell.reveal', { path })),
  }
}

export function useProjectCommands(project: ProjectInfo | null | undefined) {
  const projects = useProjects()
  useCommands({
    'project.new': projects.create,
    'project.open': projects.browse,
    'project.openSample': projects.openSample,
    'project.restore': () => askToRestore({ project: project?.path }),
    ...(project && {
      'project.backUp': projects.backUp,
      'project.close': projects.close,
      'project.reveal': () => projects.reveal(project.path),
    }),
  })
}
