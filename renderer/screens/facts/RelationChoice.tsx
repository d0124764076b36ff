import { Plus, Table } from 'lucide-react'
import { useEffect } from 'react'
import { getTitle, relationName, type Relation } from '../../../shared/relations.ts'
import { useApiQuery, useRelations } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { projectKey, recall, saveLocally } from '../../memory.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { IconButton, Select } from '../../widgets/index.ts'

type Screen = 'facts' | 'patterns'

/** The relation that Facts and Patterns are about: undefined while it loads, and null in a project that has none. */
export function useChosenRelation(screen: Screen): Relation | null | undefined {
  const relations = useRelations()
  const key = projectKey('facts.relation', useApiQuery('project.current', {}).data?.path)
  const wanted = usePlace(screen).relation ?? recall(key, relationName)
  const relation = relations && (relations.find(({ name }) => name === wanted) ?? relations[0] ?? null)
  const name = relation?.name
  useEffect(() => {
    if (name !== undefined) saveLocally(key, name)
  }, [key, name])
  return relation
}

export function RelationChoice({ screen, relation }: { screen: Screen; relation: Relation }) {
  const { go } = useNavigation()
  const place = usePlace(screen)
  const relations = useRelations() ?? []
  const names = relations.map(({ name }) => name)
  const choose = (name: string | undefined) =>
    go(place.screen === 'patterns' ? { ...place, relation: name } : { screen: 'facts', relation: name })
  const step = (by: number) => () => choose(names.at((names.indexOf(relation.name) + by) % names.length))
  useCommands({ [`${screen}.nextRelation`]: step(1), [`${screen}.previousRelation`]: step(-1) })
  return (
    <>
      <Select
        aria-label="Relation"
        value={relation.name}
        options={relations.map((each) => ({ value: each.name, label: getTitle(each) }))}
        onChange={choose}
      />
      <IconButton icon={Plus} label="New relation" command="relations.add" />
      {screen === 'facts' && (
        <IconButton
          icon={Table}
          label="The facts of all relations"
          onClick={() => go({ screen: 'graph', tab: 'table' })}
        />
      )}
    </>
  )
}
