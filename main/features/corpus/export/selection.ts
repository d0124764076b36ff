/** What an export of one split, or of the labelled pairs, refuses and says. */
import { RelataError } from '../../../../shared/errors.ts'
import { splitNames } from '../../../../shared/splits.ts'
import { plural } from '../../../../shared/text.ts'
import type { ExportSelection } from '../../../../shared/views/corpus.ts'
import { holdsPairs } from '../../../formats/catalogue.ts'
import type { Format } from '../../../formats/format.ts'
import { select, type SelectionCounts } from '../../../store/dump/selection.ts'
import type { Store } from '../../../store/store.ts'

const namePlace = ({ split }: ExportSelection) => (split ? `The ${splitNames[split]} split` : 'The project')

export function selectForExport(store: Store, selection: ExportSelection, format: Format) {
  if (!holdsPairs(format))
    throw new RelataError(
      'bad-input',
      `${format.name} holds facts, which have neither a split nor labels: export them all, or choose a format of pairs or documents.`,
    )
  const { read, counts } = select(store, selection, format)
  const { labelledPairs, unlabelledPairs, assertingDocuments, sealedPairs, sealedDocuments } = counts
  const written = labelledPairs + assertingDocuments + sealedPairs + sealedDocuments
  if (written + (selection.labelled ? 0 : unlabelledPairs) === 0)
    throw new RelataError(
      'bad-input',
      `${namePlace(selection)} has no ${selection.labelled ? 'labelled ' : ''}pair, so nothing was written.`,
    )
  return { read, notes: describeSelection(selection, counts, format) }
}

function describeSelection(
  selection: ExportSelection,
  counts: SelectionCounts,
  { holds = [], needsLabels }: Format,
): string[] {
  const { labelledPairs, unlabelledPairs, assertingDocuments, sealedPairs, sealedDocuments } = counts
  const contents = [
    (labelledPairs > 0 || assertingDocuments === 0) && plural(labelledPairs, 'labelled pair'),
    assertingDocuments > 0 && `${plural(assertingDocuments, 'document')} labelled by assertions`,
  ].filter((part) => part !== false)
  const sealed = [
    sealedPairs > 0 && plural(sealedPairs, 'sealed pair'),
    sealedDocuments > 0 && plural(sealedDocuments, 'sealed document'),
  ].filter((part) => part !== false)
  const placeholders =
    needsLabels || !holds.includes('unlabelled') ? ' In this format they read as “no relation”.' : ''
  const marksOnlyRelations = holds.includes('loneMentions') && !holds.includes('negatives')
  return [
    `${namePlace(selection)} has ${contents.join(' and ')}.`,
    sealed.length > 0 &&
      (holds.includes('documents')
        ? `The export also holds ${sealed.join(' and ')}, without labels, for an outside system to answer.${placeholders} That is no use of the seal.`
        : `Left out the labels of ${sealed.join(' and ')}.`),
    unlabelledPairs > 0 &&
      assertingDocuments === 0 &&
      `Runs do not use ${plural(unlabelledPairs, 'other pair')}, which ${selection.labelled ? 'the export leaves out' : 'the export gives no label'}.${
        marksOnlyRelations
          ? ' This format marks only relations, so its reader takes such a pair for “no relation” wherever its sentence is written. A format with a row for each pair does not.'
          : ''
      }`,
  ].filter((note) => note !== false)
}
