/** Annotators' names. Spellings that differ only in case, spacing or Unicode form are one person's. */
import { normalise } from './text.ts'

/** Gives a function that spells a name as it was first spelled, in `known` or in an earlier call. */
export function createNameSpeller(known: Iterable<string>): (name: string) => string {
  const byKey = new Map<string, string>()
  const bySpelling = new Map<string, string>()
  function spell(name: string): string {
    const spelled = bySpelling.get(name) ?? byKey.get(normalise(name)) ?? name
    if (!bySpelling.has(name)) {
      byKey.set(normalise(name), spelled)
      bySpelling.set(name, spelled)
    }
    return spelled
  }
  for (const name of known) spell(name)
  return spell
}

/**
 * Gives one pair's labels, or its marks, their annotators' one spelling. `describe` tells what a record says. What one
 * person said twice, under two spellings, is kept once. If the two differ, the earlier is kept under a name such as
 * "Ann (earlier)", since together they would read as one label of several relations.
 */
export function uniteSpellings<Said extends { readonly annotator?: string }>(
  records: readonly Said[],
  spell: (name: string) => string,
  describe: (record: Said) => string,
): Said[] {
  const bySpelling = Map.groupBy(records, ({ annotator }) => annotator)
  const describeAll = (spelling: string) => bySpelling.get(spelling)?.map(describe).sort().join('\n')
  const spellings = [...bySpelling.keys()].filter((spelling) => spelling !== undefined)
  const names = new Map<string, string>()
  for (const [name, own] of Map.groupBy(spellings, (spelling) => spell(spelling))) {
    const distinct =
      own.length === 1 ? own : [...Map.groupBy(own, describeAll).values()].map(([first = name]) => first)
    for (const [age, spelling] of distinct.toReversed().entries())
      names.set(spelling, age === 0 ? name : `${name} (earlier${age > 1 ? ` ${age}` : ''})`)
  }
  return records.flatMap((record) => {
    if (record.annotator === undefined) return [record]
    const annotator = names.get(record.annotator)
    return annotator === undefined ? [] : [{ ...record, annotator }]
  })
}
