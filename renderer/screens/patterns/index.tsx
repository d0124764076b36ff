import { Regex } from 'lucide-react'
import { useApiAction } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { Button, EmptyState, ScreenHeader, Tabs } from '../../widgets/index.ts'
import { RelationChoice, useChosenRelation } from '../facts/RelationChoice.tsx'
import { Paths } from './Paths.tsx'
import { Rules } from './Rules.tsx'
import '../common/panes.css'
import './patterns.css'

const tabs = [
  { value: 'rules', label: 'Rules' },
  { value: 'paths', label: 'Similar paths' },
] as const

export function PatternsScreen() {
  const { go } = useNavigation()
  const place = usePlace('patterns')
  const { tab = 'rules', from } = place
  const relation = useChosenRelation('patterns')
  const example = useApiAction('rules.addExample')
  useCommands({
    'patterns.show.rules': () => go({ ...place, tab: 'rules' }),
    'patterns.show.paths': () => go({ ...place, tab: 'paths' }),
    'patterns.example': () =>
      example.mutate({}, { onSuccess: (name) => go({ screen: 'patterns', relation: name }) }),
  })

  return (
    <div className="screen pattern-bench">
      <ScreenHeader
        title="Patterns"
        actions={
          relation && (
            <Button variant="ghost" command="go.facts" keyless>
              Review the facts
            </Button>
          )
        }
      >
        {relation && <RelationChoice screen="patterns" relation={relation} />}
        <Tabs
          label="Rules and paths"
          value={tab}
          tabs={tabs}
          onChange={(next) => go({ ...place, tab: next })}
        />
      </ScreenHeader>
      {tab === 'paths' && <Paths relation={relation?.name} from={from} />}
      {tab === 'rules' && relation && (
        <Rules key={`${relation.name} ${from?.pairId ?? ''}`} relation={relation} from={from} />
      )}
      {tab === 'rules' && relation === null && (
        <EmptyState
          icon={Regex}
          title="A rule needs a relation"
          actions={
            <>
              <Button command="patterns.example">Add Hearst’s rules for hyponyms</Button>
              <Button variant="primary" command="relations.add">
                New relation…
              </Button>
            </>
          }
        >
          A rule such as “HEAD wrote TAIL” finds facts, and a set of rules is a model that can be scored.
        </EmptyState>
      )}
    </div>
  )
}
