/** A knowledge base as `head<TAB>relation<TAB>tail` lines. A header is optional. */
import { squeeze } from '../../shared/text.ts'
import { readFileSample, lineBreak, writeText } from './common/files.ts'
import { listFacts } from './common/items.ts'
import { spellLabel } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import type { Format } from './format.ts'
import { previewRows, readRows } from './records/tables.ts'
import { guard, guardName } from './tables/cells.ts'
import { findHeader, openingRows } from './tables/header.ts'
import { isReservedName } from './tables/labels.ts'
import { findLayout } from './tables/layout.ts'
import { isQuoted, tabbedCells, tabbedRows } from './tables/lists.ts'

export const triples: Format = {
  id: 'triples',
  name: 'Triples (head, relation, tail)',
  extensions: ['.tsv', '.txt'],
  holds: ['facts'],
  recognises({ text }) {
    const opening = getOpening(text)
    const { header, width } = findHeader(opening)
    if (width < 3 || opening.filter(({ length }) => length > 1).length <= opening.length / 2) return false
    const { columns, refusal } = findLayout(opening, { areFacts: !header && width === 3 })
    return !refusal && columns.text === undefined
  },
  read: (path, options) => readRows(tabbedRows(path, options), path, { ...options, areFacts: true }),
  async previewMapping(path, options) {
    return previewRows(getOpening((await readFileSample(path, options.encoding)).text), {
      ...options,
      areFacts: true,
    })
  },
  async write(items, path, options) {
    reportLosses(items, triples, options)
    const lines = listFacts(items)
      .filter(({ status }) => status === 'seed' || status === 'accepted')
      .map(({ head, relation, tail }) => [
        guardName(head.name),
        spellLabel({ relation, reversed: false }, { directionSuffix: isReservedName(relation) }),
        guardName(tail.name),
      ])
      .map((cells) => `${cells.map(toCell).join('\t')}\n`)
    await writeText(path, lines)
  },
}

function toCell(name: string): string {
  const cell = guard(squeeze(name))
  return isQuoted(cell) ? `"${cell.replaceAll('"', '""')}"` : cell
}

const getOpening = (start: string) =>
  start
    .split(lineBreak, openingRows)
    .map(tabbedCells)
    .filter((cells) => cells !== undefined)
