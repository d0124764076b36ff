import { useState } from 'react'
import type { InputOf } from '../../../shared/api/index.ts'
import { plural } from '../../../shared/text.ts'
import type { RelationView } from '../../../shared/views/project.ts'
import type { TermSetup } from '../../../shared/views/terms.ts'
import { useApiQuery } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { FigureTable, RowName } from '../../widgets/FigureTable.tsx'
import { Button, Checkbox, Dialog, Segmented } from '../../widgets/index.ts'
import { nameOfSource } from './setup.ts'

/** With more relations than this, only the chosen one is ticked at first. */
const fewRelations = 8

interface RunTableDialogProps {
  readonly setup: TermSetup
  readonly relations: readonly RelationView[]
  readonly relation: string
  readonly onRun: (input: InputOf<'terms.scoreAll'>) => void
  readonly onClose: () => void
}

export function RunTableDialog({ setup, relations, relation, onRun, onClose }: RunTableDialogProps) {
  const shared = useApiQuery('terms.methods', {}).data?.settings ?? []
  const names = relations.map(({ name }) => name)
  const [ticked, setTicked] = useState(names.length <= fewRelations ? names : [relation])
  const [rows, setRows] = useState<'paper' | 'one'>('paper')
  const [seeds, setSeeds] = useState('1')

  function run() {
    const settings = Object.fromEntries(
      Object.entries(setup.settings).filter(([key]) => shared.some((field) => field.key === key)),
    )
    const methods = rows === 'one' ? setup : { ...setup, method: undefined, settings }
    onRun({ ...methods, relations: names.filter((name) => ticked.includes(name)), seeds: Number(seeds) })
    onClose()
  }

  return (
    <Dialog
      title="Compare methods"
      description={`With ${nameOfSource(setup.vectors)}. All methods are tested on the same pairs, and what is scored before you stop is kept.`}
      size="medium"
      onClose={onClose}
      onSubmit={run}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" autoFocus disabled={ticked.length === 0}>
            Run on {plural(ticked.length, 'relation')}
          </Button>
        </>
      }
    >
      <div className="row">
        <Segmented
          label="Methods"
          value={rows}
          options={[
            { value: 'paper', label: 'All methods' },
            { value: 'one', label: 'The chosen method' },
          ]}
          onChange={setRows}
        />
        <Segmented
          label="Seeds"
          value={seeds}
          options={[1, 3, 5].map((count) => ({ value: String(count), label: plural(count, 'seed') }))}
          onChange={setSeeds}
        />
      </div>
      <Checkbox
        label="All relations"
        checked={ticked.length === names.length}
        onChange={(all) => setTicked(all ? names : [])}
      />
      <FigureTable
        label="Relations"
        className="term-ticks"
        columns={['Relation', 'Facts and labels']}
        rows={relations}
      >
        {({ name, title = name, facts }) => (
          <>
            <RowName title={title}>
              <Checkbox
                label={title}
                checked={ticked.includes(name)}
                onChange={(on) =>
                  setTicked(on ? [...ticked, name] : ticked.filter((other) => other !== name))
                }
              />
            </RowName>
            <td>{formatCount(facts)}</td>
          </>
        )}
      </FigureTable>
    </Dialog>
  )
}
