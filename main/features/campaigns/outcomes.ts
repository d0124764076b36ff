/** What a merge does with each item of a share. */

/** Why an item's annotation is left out. */
export const reasons = {
  missing: 'no longer in the project',
  later: 'with a later label in the project: this is an earlier version of the share',
  ruled: 'settled by this annotator since',
}

/** A `moved` pair has a mention on other words than the project's, so its label waits among the fixes. */
export type Outcome =
  'added' | 'changed' | 'cleared' | 'unchanged' | 'unlabelled' | 'moved' | keyof typeof reasons
