import { Plus, Waypoints } from 'lucide-react'
import { useEffect } from 'react'
import type { RelationView } from '../../../shared/views/project.ts'
import { useRelations } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { Button, EmptyState, IconButton, ScreenHeader, Select } from '../../widgets/index.ts'
import { RelationFacts } from './RelationFacts.tsx'
import '../../widgets/figures.css'
import './facts.css'

const lastRelation = 'facts.relation'

function ChosenRelation({
  relations,
  fallback,
}: {
  relations: readonly RelationView[]
  fallback: RelationView
}) {
  const { go } = useNavigation()
  const wanted = usePlace('facts').relation ?? sessionStorage.getItem(lastRelation)
  const relation = relations.find(({ name }) => name === wanted) ?? fallback
  useEffect(() => sessionStorage.setItem(lastRelation, relation.name), [relation.name])

  const choose = (name: string | undefined) => go({ screen: 'facts', relation: name })
  const step = (by: number) => () =>
    choose(relations.at((relations.indexOf(relation) + by) % relations.length)?.name)
  useCommands({ 'facts.nextRelation': step(1), 'facts.previousRelation': step(-1) })

  return (
    <RelationFacts key={relation.name} relation={relation}>
      <Select
        aria-label="Relation"
        value={relation.name}
        options={relations.map(({ name }) => ({ value: name, label: name }))}
        onChange={choose}
      />
      <IconButton icon={Plus} label="New relation" command="relations.add" />
    </RelationFacts>
  )
}

export function FactsScreen() {
  const relations = useRelations()
  if (relations?.[0]) return <ChosenRelation relations={relations} fallback={relations[0]} />
  return (
    <div className="screen">
      <ScreenHeader title="Facts" />
      {relations && (
        <EmptyState
          icon={Waypoints}
          title="No relation yet"
          actions={
            <Button variant="primary" command="relations.add">
              New relation…
            </Button>
          }
        >
          Name the relation that you are after, such as “wrote”. From a few examples of it, Relata finds more.
        </EmptyState>
      )}
    </div>
  )
}
