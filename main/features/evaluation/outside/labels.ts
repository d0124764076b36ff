/** Translating an outside system's labels into the project's relations. */
import { fileError } from '../../../../shared/errors.ts'
import { noRelation, type Relation, type RelationClass } from '../../../../shared/relations.ts'
import { normalise, plural } from '../../../../shared/text.ts'
import type { Answer } from '../../../formats/answers.ts'
import { findRelation, readRelations, updateClass } from '../../../store/corpus/relations.ts'
import { readSettings } from '../../../store/settings.ts'
import type { Store } from '../../../store/store.ts'
import { hasDirection } from '../score-files.ts'

export type Labels = ReturnType<typeof listLabels>

export function listLabels(store: Store, file: string) {
  const relations = readRelations(store)
  const { negativeLabel, directionSuffix } = readSettings(store)
  const byNormalName = new Map(relations.map((relation) => [normalise(relation.name), relation]))
  const matchRelation = ({ relation: name }: RelationClass): Relation | undefined =>
    name === null ? undefined : (findRelation(relations, name) ?? byNormalName.get(normalise(name)))

  return {
    translate: (said: RelationClass): RelationClass => {
      const relation = matchRelation(said)
      if (relation) return updateClass(relations, { ...said, relation: relation.name })
      return said.relation === negativeLabel ? noRelation : said
    },

    /** Returns an error for a label without a direction, since assuming (e1,e2) would be wrong half of the time. */
    lacksDirection: (answer: Answer): string | undefined =>
      directionSuffix && matchRelation(answer.relationClass)?.symmetric === false && !hasDirection(answer)
        ? `"${answer.label}" needs a direction, (e1,e2) or (e2,e1), as in the project's labels.`
        : undefined,

    /**
     * Warns of relations that the project lacks. If it lacks them all, they are probably spelled differently,
     * so the file is refused.
     */
    warnOfUnknownRelations(relationClasses: readonly RelationClass[]): string[] {
      const related = relationClasses.filter(({ relation }) => relation !== null)
      const unknownNames = related.flatMap((said) => (matchRelation(said) ? [] : (said.relation ?? [])))
      const [unknownName] = unknownNames
      if (unknownName === undefined) return []
      if (unknownNames.length === related.length)
        throw fileError({
          file,
          cause: `none of its labels, such as "${unknownName}", is one of the project's relations, such as "${relations[0]?.name ?? ''}".`,
        })
      return [
        `The project lacks the relation of ${plural(unknownNames.length, 'answer')}, such as "${unknownName}": scored as wrong.`,
      ]
    },
  }
}
