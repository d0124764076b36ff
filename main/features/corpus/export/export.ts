/** Writes a project in a file format, and reports what that format cannot hold. */
import { writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { CorpusItem } from '../../../../shared/corpus.ts'
import { RelataError } from '../../../../shared/errors.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import type { ExportReport, ExportSelection } from '../../../../shared/views/corpus.ts'
import { getFormat } from '../../../formats/catalogue.ts'
import type { Format, WriteOptions } from '../../../formats/format.ts'
import { dump, setAside } from '../../../store/dump/index.ts'
import { countUncheckedSentences } from '../../../store/entities/checks.ts'
import { readSettings } from '../../../store/settings.ts'
import { Store } from '../../../store/store.ts'
import { writeCompanions } from './companions.ts'
import { selectForExport } from './selection.ts'
import { replaceFile } from '../../common/replace-file.ts'
import { replaceFolder } from '../../common/replace-folder.ts'

export interface Destination {
  readonly format: string
  readonly path: string
}

const uncheckedWarning =
  'warnings that a sentence is unchecked: its mentions are guesses, and some may be missing'

export async function exportProject(
  { project, split, labelled, ...destination }: Destination & ExportSelection & { project: string },
  context: WorkContext,
) {
  using store = new Store(project).freeze()
  const report = await writeStore(store, destination, context, { withCompanions: true, split, labelled })
  // Whoever reads a format that lists a sentence's mentions takes that list to be complete and right.
  const listsMentions =
    destination.format !== 'relata' && getFormat(destination.format).holds?.includes('loneMentions')
  const count = listsMentions ? countUncheckedSentences(store) : 0
  return count === 0 ? report : { ...report, losses: [{ what: uncheckedWarning, count }, ...report.losses] }
}

export function getWriter(id: string): Format & Required<Pick<Format, 'write'>> {
  const { write, ...format } = getFormat(id)
  if (!write) throw new RelataError('bad-input', `${format.name} can be read but not written.`)
  return { ...format, write }
}

export async function writeStore(
  store: Store,
  destination: Destination,
  { progress }: WorkContext,
  { withCompanions = false, ...selection }: ExportSelection & { withCompanions?: boolean } = {},
): Promise<ExportReport> {
  const format = getWriter(destination.format)
  const selected =
    (selection.split ?? selection.labelled) ? selectForExport(store, selection, format) : undefined
  const whole = format.id === 'relata' && !selected
  const items = dump(store, whole, {
    readSelected: selected?.read,
    quoted: !whole && format.holds?.includes('evidence'),
    stated: !whole && format.holds?.includes('facts'),
    onDocument: (fraction) => progress({ stage: `Writing ${basename(destination.path)}`, fraction }),
  })
  const { baseAddress } = readSettings(store)
  const report = await writeItems(items, destination, {
    baseAddress,
    withCompanions,
    leftOut: whole || selected ? [] : setAside(store),
  })
  return selected ? { ...report, notes: selected.notes } : report
}

interface ItemOptions extends Pick<WriteOptions, 'baseAddress' | 'arePredictions'> {
  readonly withCompanions?: boolean
  /** What the items already lack. */
  readonly leftOut?: ExportReport['losses']
}

export async function writeItems(
  items: Iterable<CorpusItem>,
  { format: id, path }: Destination,
  { withCompanions = false, leftOut = [], ...options }: ItemOptions,
): Promise<ExportReport> {
  const format = getWriter(id)
  const losses = new Map(leftOut.map(({ what, count }) => [what, count]))
  const lose = (what: string, count = 1) => void losses.set(what, (losses.get(what) ?? 0) + count)
  const companions = new Map<string, string>()
  const companion = withCompanions
    ? (name: string, text: string) => void companions.set(name, text)
    : undefined
  const write = (draft: string) => format.write(items, draft, { ...options, lose, companion })
  if (format.writesFolder) {
    await replaceFolder(path, async (draft) => {
      await write(draft)
      for (const [name, text] of companions) await writeFile(join(draft, name), text)
    })
  } else await replaceFile(path, write)
  return {
    path,
    losses: [...losses].map(([what, count]) => ({ what, count })),
    companions: format.writesFolder
      ? [...companions.keys()].map((name) => join(path, name))
      : writeCompanions(path, companions),
  }
}
