/** Why a fit has no answer for a term. */
import { getTitle } from '../../../shared/relations.ts'
import { normalise } from '../../../shared/text.ts'
import { otherRole, role, type Role } from '../../../shared/views/terms.ts'
import { entitiesCalled, searchEntities } from '../../store/entities/entities.ts'
import type { Store } from '../../store/store.ts'
import type { RelationFit } from './fit.ts'

/** For a name that the fit's search does not find, as that argument or, if none is given, as either. */
export function explainAbsence(store: Store, fit: RelationFit, query: string, asked?: Role): string {
  const wanted = normalise(query)
  const title = `“${getTitle(fit.relation)}”`
  const opposite = asked && otherRole(asked)
  if (opposite && fit.spellings[opposite].some((names) => names.includes(wanted)))
    return `“${query}” is a ${opposite} of ${title}, and never a ${asked}: ask for it as the ${opposite}.`

  const leftOut = (asked ? [asked] : role.options)
    .flatMap((side) => fit.withoutVector[side])
    .find((name) => normalise(name).includes(wanted))
  if (leftOut !== undefined)
    return `“${leftOut}” was left out, because the chosen vectors have none for it. Spelling and the encoder have a vector for every term.`

  const similar = entitiesCalled(store, query).length > 0 ? query : searchEntities(store, query, 1)[0]?.name
  if (similar === undefined) return `No fact or entity of the project has the name “${query}”.`
  return fit.pairsAllOfType
    ? `“${similar}” is in no known fact of ${title}, and is not of the type of its ${asked ? `${asked}s` : 'terms'}.`
    : `“${similar}” is in no known fact of ${title}, and only the terms of those facts were paired. Accept a fact about it, or set “terms” to “types” to pair every term of the same types.`
}
