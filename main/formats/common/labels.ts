/** How files spell labels: `Cause-Effect(e2,e1)`, `per:title`, `Other`. */
import type { CorpusItem, LabelRecord, Spelling } from '../../../shared/corpus.ts'
import {
  noRelation,
  relationName,
  relationSpellingKey,
  type RelationClass,
} from '../../../shared/relations.ts'
import type { ReadOptions } from '../format.ts'
import { broken } from './records.ts'

const negativeName =
  /^(other|no[\s_-]*rel(ation(ship)?)?|(not|un)[\s_-]*related|n\/?a|none|(\p{L}+[:-])?false)\.?$/iu
/** The same in German, French, Spanish, Italian, Portuguese, Dutch and Chinese. */
const foreignNegativeName =
  /^((keine|aucune|pas[\s_-]de|sin|ninguna|nessuna|sem|geen)[\s_-](rela\p{L}+|beziehung)|keine|aucune|ninguna|nessuna|无关系?)\.?$/iu
const suffix = /\(\s*(?:e1\s*,\s*e2|(e2)\s*,\s*e1)\s*\)$/i

export const isNegativeName = (name: string): boolean =>
  [negativeName, foreignNegativeName].some((pattern) => pattern.test(name.normalize('NFKC')))

/** Whether some text can only be a label, being negative or having a direction. */
export const isSurelyLabel = (text: string): boolean => isNegativeName(text) || suffix.test(text)

/** A label's class, and what it shows of the file's spelling. A bad name is a broken record. */
export function parseLabel(written: string): { relationClass: RelationClass; spelling: Spelling } {
  const label = written.trim()
  if (!label) broken('the relation is empty.')
  if (isNegativeName(label)) return { relationClass: noRelation, spelling: { negativeLabel: label } }
  const direction = suffix.exec(label)
  const name = relationName.safeParse(label.slice(0, direction?.index))
  if (!name.success) refuseName(label)
  return {
    relationClass: { relation: name.data, reversed: direction?.[1] !== undefined },
    spelling: { directionSuffix: direction !== null },
  }
}

export function refuseName(name: string): never {
  broken(`"${name.slice(0, 40)}" is not a relation's name, which is one line of 1 to 200 characters.`)
}

/** A class in a corpus's spelling. The direction is also written wherever the bare name would mislead. */
export function spellLabel({ relation, reversed }: RelationClass, spelling: Spelling): string {
  const { negativeLabel = 'Other', directionSuffix = true } = spelling
  if (relation === null) return negativeLabel
  if (reversed) return `${relation}(e2,e1)`
  return directionSuffix || isSurelyLabel(relation) ? `${relation}(e1,e2)` : relation
}

/**
 * Gives each relation of one file a single name, however its rows spell it: the commonest spelling among the
 * `sample` of labels, or else the first that is met.
 */
export function relationNamer({ assume }: Pick<ReadOptions, 'assume'> = {}, sample: readonly string[] = []) {
  const counts = Map.groupBy(sample, (label) => label.replace(suffix, '').trim().normalize())
  const untidiness = (name: string) => (name.match(/\p{Lu}|\s\s|\.$|[^ -~]/gu) ?? []).length
  const preferred = [...counts]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || untidiness(a) - untidiness(b))
    .map(([name]) => [relationSpellingKey(name), name] as const)
  const names = new Map(preferred.toReversed())
  return (written: string): string => {
    const [spelled, key] = [written.normalize(), relationSpellingKey(written)]
    const name = names.get(key) ?? spelled
    names.set(key, name)
    if (name !== spelled) assume?.(`The relation "${spelled}" was taken as another spelling of "${name}".`)
    return name
  }
}

/** Reads the labels of one file, and notes how the file spells directions and "no relation". */
export function labelReader(options?: Pick<ReadOptions, 'assume'>, sample?: readonly string[]) {
  const nameRelation = relationNamer(options, sample)
  let known: Spelling = {}
  let announced = known
  return {
    /** No label where the file gives none. */
    labels(written: string | null | undefined): LabelRecord[] {
      if (!written?.trim()) return []
      const { relationClass, spelling } = parseLabel(written)
      const negativeLabel = known.negativeLabel ?? spelling.negativeLabel
      const directionSuffix =
        known.directionSuffix === true || (spelling.directionSuffix ?? known.directionSuffix)
      if (negativeLabel !== known.negativeLabel || directionSuffix !== known.directionSuffix) {
        known = {
          ...(negativeLabel !== undefined && { negativeLabel }),
          ...(directionSuffix !== undefined && { directionSuffix }),
        }
      }
      return [{ ...relationClass, relation: relationClass.relation && nameRelation(relationClass.relation) }]
    },
    /** A `spelling` item, if the labels have shown something new since the last one. */
    news(): CorpusItem[] {
      if (announced === known) return []
      announced = known
      return [{ kind: 'spelling', spelling: known }]
    },
  }
}
export type LabelReader = ReturnType<typeof labelReader>
