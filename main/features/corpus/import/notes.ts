/** The sentences in which an import says what it did with the project's own text, labels and split. */
import type { Split } from '../../../../shared/corpus.ts'
import { plural } from '../../../../shared/text.ts'
import { listImportedFields } from '../../../store/corpus/fields.ts'
import {
  countReservedPairs,
  countSharedSentences,
  hasDevelopmentSplit,
} from '../../../store/labels/overlap.ts'
import { testSide } from '../../../store/labels/splits.ts'
import type { Stage, Staged } from '../../../store/staging/stage.ts'
import { bringsTestSplit } from '../../../store/staging/test-split.ts'

export const describeStage = (stage: Stage): string[] =>
  [
    ...describeJoining(stage.staged),
    describeFields(stage),
    ...[...stage.spellings].map(
      ([given, { name }]) => `The label "${given}" was taken for the relation "${name}".`,
    ),
    ...describeTestSample(stage.staged),
    ...describeSplit(stage),
  ].filter((note) => note !== false)

function describeJoining({ repeated, counts, revisions }: Staged) {
  const pairs = (count: number) => plural(count, 'pair')
  const retyped = new Map(revisions.types).size
  const keepBoth = 'To keep both labels, undo this import and repeat it under an annotator’s name.'
  return [
    repeated > 0 &&
      `The project already had ${plural(repeated, 'record')}; only what is new about them was added.`,
    counts.labelsReplaced > 0 &&
      `The labels of ${pairs(counts.labelsReplaced)} have changed, and the new ones replace the old. ${keepBoth}`,
    counts.labelsOverruled > 0 &&
      `For ${pairs(counts.labelsOverruled)} the file names no annotator and differs from the project. It was taken for a correction, and its label is the gold. ${keepBoth}`,
    counts.labelsKept > 0 &&
      `For ${pairs(counts.labelsKept)} the same annotator already has another label, which was kept; import under another annotator's name to keep both.`,
    counts.labelsOutdated > 0 &&
      `For ${pairs(counts.labelsOutdated)} the file has an older label, which has since been changed in Relata. The newer labels were kept; to go back to an older one, change it in Relata.`,
    counts.relationsWithdrawn > 0 &&
      `Withdrew the relations of ${pairs(counts.relationsWithdrawn)}, which the same annotator's file no longer marks.`,
    counts.conflicts > 0 &&
      `The file marks no relation for ${pairs(counts.conflicts)} that somebody else has given one. These conflicts are left out of gold until they are settled as disagreements.`,
    counts.relationsKept > 0 &&
      `The file marks no relation for ${pairs(counts.relationsKept)} that the project has one for. The project's labels were kept.`,
    counts.silencesIgnored > 0 &&
      `The import has no mention or label that the project lacks, so it was taken for an unchanged export: ${pairs(counts.silencesIgnored)} with no relation marked remained unlabelled.`,
    revisions.rejectedMentionIds.length > 0 &&
      `Rejected ${plural(revisions.rejectedMentionIds.length, 'mention')} of the project's that the annotated text does not have.`,
    retyped > 0 && `Gave ${plural(retyped, 'mention')} the type that the file has.`,
    counts.typesKept > 0 &&
      `Passed over the file's type for ${plural(counts.typesKept, 'mention')} that the project already has.`,
  ]
}

const fieldsNamed = 12

function describeFields({ store, importId }: Stage) {
  const names = listImportedFields(store, importId).map((name) => `"${name.slice(0, 40)}"`)
  const others = names.length > fieldsNamed ? ` and ${plural(names.length - fieldsNamed, 'other')}` : ''
  return (
    names.length > 0 && `Kept as fields of the documents: ${names.slice(0, fieldsNamed).join(', ')}${others}.`
  )
}

function describeTestSample({ counts }: Staged) {
  const counted = counts.testPairsFromSheet + counts.testPairsFromDataSet - counts.testPairsNotDrawn
  return [
    counts.testPairsNotDrawn > 0
      ? `The labels of ${plural(counts.testPairsNotDrawn, 'test pair')} are stored but not scored yet, since a test sample must be random and ${plural(counts.testPairsWaiting, 'other')} remained unlabelled. They count once those are labelled too, or as the Label queue reaches them.`
      : counts.testPairsWaiting > 0 &&
        `The import labels ${plural(counted, 'test pair')} and leaves ${counts.testPairsWaiting.toLocaleString('en')} unlabelled. Scores assume that the labelled ones were not chosen for what they say.`,
  ]
}

function describeSplit(stage: Stage) {
  const { store, importId, files, staged } = stage
  const replacesOwnSplit = bringsTestSplit(stage) && testSide(store) === 'reserved'
  const { tested, untested } = replacesOwnSplit ? countReservedPairs(store) : { tested: 0, untested: 0 }
  const afterSentenceId = files[0]?.lastSentenceId ?? 0
  const testedSide = replacesOwnSplit ? 'test' : testSide(store)
  const countShared = (split: 'dev' | 'test', other: Split) =>
    countSharedSentences(store, testedSide, split, [other], { importId, afterSentenceId })
  const shared = countShared('test', 'train')
  const hasDev = hasDevelopmentSplit(store, importId)
  const devInTraining = hasDev ? countShared('dev', 'train') : 0
  const testInDev = hasDev ? countShared('test', 'dev') : 0
  return [
    staged.counts.keptInTest > 0 &&
      `${plural(staged.counts.keptInTest, 'record')} meant for training stayed in the test split, where the project has that text.`,
    staged.counts.addedToReserved > 0 &&
      `The file's test split is the one that Relata reserved, so ${plural(staged.counts.addedToReserved, 'new test record')} joined that.`,
    tested > 0 &&
      `The imported test split replaces the one that Relata reserved. The ${plural(tested, 'labelled pair')} that had been tested on there will be neither tested nor trained on.`,
    untested > 0 &&
      `The imported test split alone is tested on from here on, so ${plural(untested, 'labelled pair')} that Relata had reserved, and that no run was scored on, moved into training.`,
    shared > 0 &&
      `The test split shares ${plural(shared, 'sentence')} with the training split. No model is trained on those.`,
    devInTraining > 0 &&
      `The development split shares ${plural(devInTraining, 'sentence')} with the training split. No model is trained on those.`,
    testInDev > 0 &&
      `The test split shares ${plural(testInDev, 'sentence')} with the development split. Those are only tested on.`,
  ]
}
