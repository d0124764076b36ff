/** The filters by relation and confidence, which the graph and the table share. */
import { Command } from 'cmdk'
import { Check, ListFilter } from 'lucide-react'
import { useState } from 'react'
import { getTitle } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import type { FactFilter, GraphSummary } from '../../../shared/views/graph.ts'
import { useRelations } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Button } from '../../widgets/index.ts'
import { Picker } from '../../widgets/Picker.tsx'
import { useSettled } from '../corpus/useSettled.ts'
import { percent } from '../facts/rejections.ts'
import { useKept } from './useKept.ts'

type Narrowing = Omit<FactFilter, 'statuses'>

const unfiltered: Narrowing = { relations: [], minConfidence: 0 }

export function useFilters() {
  const [chosen, choose] = useKept('filters', () => unfiltered)
  return { chosen, choose, settled: useSettled(chosen), clear: () => choose(unfiltered) }
}

interface RelationPickerProps {
  readonly options: readonly { readonly name: string; readonly title: string; readonly facts: number }[]
  readonly chosen: readonly string[]
  readonly onChoose: (relations: string[]) => void
  readonly onClose: () => void
}

function RelationPicker({ options, chosen, onChoose, onClose }: RelationPickerProps) {
  const [query, setQuery] = useState('')
  const words = query.trim().toLowerCase()
  const others = options.map(({ name }) => name).filter((name) => !chosen.includes(name))
  const tick = (isChosen: boolean) => (
    <Check aria-label={isChosen ? 'Shown' : undefined} visibility={isChosen ? undefined : 'hidden'} />
  )
  return (
    <Picker
      title="Choose the relations to show"
      placeholder="Choose one or more relations, then press Esc"
      query={query}
      onQuery={setQuery}
      onClose={onClose}
    >
      {!words && (
        <>
          <Command.Item value="all" onSelect={() => onChoose([])}>
            {tick(chosen.length === 0)}All relations
          </Command.Item>
          <Command.Item value="others" onSelect={() => onChoose(others)}>
            {tick(false)}All but those that are ticked
          </Command.Item>
        </>
      )}
      {options
        .filter(({ name, title }) => `${name} ${title}`.toLowerCase().includes(words))
        .map(({ name, title, facts }) => (
          <Command.Item
            key={name}
            value={`relation ${name}`}
            onSelect={() =>
              onChoose(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name])
            }
          >
            {tick(chosen.includes(name))}
            <bdi className="truncate">{title}</bdi>
            <span className="picker-detail">{plural(facts, 'fact')}</span>
          </Command.Item>
        ))}
    </Picker>
  )
}

export function Filters({
  summary,
  filters,
}: {
  summary: GraphSummary
  filters: ReturnType<typeof useFilters>
}) {
  const { chosen, choose } = filters
  const [choosing, setChoosing] = useState(false)
  useCommand('graph.relations', () => setChoosing(true))
  const counts = new Map(summary.relations)
  const options = (useRelations() ?? [])
    .map((relation) => ({
      name: relation.name,
      title: getTitle(relation),
      facts: counts.get(relation.name) ?? 0,
    }))
    .sort((a, b) => b.facts - a.facts)
  const [only, another] = chosen.relations
  return (
    <>
      <Button icon={ListFilter} command="graph.relations">
        <bdi className="graph-relations truncate">
          {another !== undefined
            ? plural(chosen.relations.length, 'relation')
            : (options.find(({ name }) => name === only)?.title ?? only ?? 'All relations')}
        </bdi>
      </Button>
      <label className="graph-confidence row">
        Confidence
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={chosen.minConfidence}
          onChange={({ target }) => choose({ ...chosen, minConfidence: target.valueAsNumber })}
        />
        <span className="muted numeric">≥ {percent(chosen.minConfidence)}</span>
      </label>
      {choosing && (
        <RelationPicker
          options={options}
          chosen={chosen.relations}
          onChoose={(relations) => choose({ ...chosen, relations })}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  )
}
