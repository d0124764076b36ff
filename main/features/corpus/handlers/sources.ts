/** What can be imported: the file formats, a preview of some files, and the public data sets. None needs an open project. */
import { formats, holdsPairs } from '../../../formats/catalogue.ts'
import { readMappingFile, writeMappingFile } from '../../../formats/records/mapping-file.ts'
import { deleteProject } from '../../../store/database/files.ts'
import type { Host } from '../../host.ts'
import { checkNewProjectPath } from '../../projects/opening.ts'
import type { Handlers } from '../../session.ts'
import { downloadDataset, importDataset, listDatasets } from '../datasets.ts'

export const sources = {
  'import.preview': ({ jobs }, request) => jobs.run(null, 'previewImport', request),
  'import.loadMapping': (_, { path }) => readMappingFile(path),
  'import.saveMapping': (_, { path, mapping }) => writeMappingFile(path, mapping),
  'formats.list': () =>
    formats.map(({ id, name, extensions, read, write, writesFolder = false, holds }) => ({
      id,
      name,
      extensions,
      reads: read !== undefined,
      writes: write !== undefined,
      writesFolder,
      holdsPairs: holdsPairs({ holds }),
    })),
  'datasets.list': listDatasets,
  async 'datasets.open'(host, { id, path }) {
    const project = checkNewProjectPath(path)
    const files = await downloadDataset(host.jobs, id)
    await host
      .openPrepared(checkNewProjectPath(project), (session) => importDataset(session, files))
      .catch((error: unknown) => {
        // A project with only the training split could be mistaken for the whole data set.
        deleteProject(project)
        throw error
      })
  },
} satisfies Handlers<Host>
