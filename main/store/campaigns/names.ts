/** A project spells each annotator's name in one way. Every name that comes in is given that spelling. */
import { createNameSpeller } from '../../../shared/annotators.ts'
import { normalise } from '../../../shared/text.ts'
import type { Store } from '../store.ts'

/** The small tables come first, since most names are found in them. */
function* listNames(store: Store): Generator<string> {
  for (const view of ['label_counts', 'shares', 'marks', 'checks', 'markings'])
    yield* store.column<string>(`SELECT DISTINCT annotator FROM ${view}`)
}

/** The project's spelling of a name, or the name itself if it is new. */
export const spellAnnotator = (store: Store, name: string): string =>
  listNames(store).find((known) => normalise(known) === normalise(name)) ?? name

/** The same for an import, whose new names keep the spelling that they first come with. */
export const createProjectSpeller = (store: Store) => createNameSpeller(listNames(store))
