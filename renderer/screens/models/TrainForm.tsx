import { CircleAlert, Play } from 'lucide-react'
import { useState } from 'react'
import { RelataError } from '../../../shared/errors.ts'
import type { ModelInfo, TrainResult } from '../../../shared/views/scores.ts'
import { useApiAction } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Button, Checkbox, Field, Input, Notice, Panel, Segmented } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import type { Replay } from './Runs.tsx'
import { SettingInput } from './SettingInput.tsx'
import { readDraft, type Draft } from './settings.ts'

const orders = [
  { value: 'smart', label: 'Smart order' },
  { value: 'random', label: 'Random order' },
] as const

interface CatalogueProps {
  readonly models: readonly ModelInfo[]
  readonly chosen: ModelInfo
  readonly onChoose: (model: ModelInfo) => void
}

function Catalogue({ models, chosen, onChoose }: CatalogueProps) {
  return (
    <div
      className="catalogue"
      role="radiogroup"
      aria-label="Model"
      onKeyDown={(event) => {
        // Here the arrows choose a model, not a run.
        if (event.key.startsWith('Arrow')) event.stopPropagation()
      }}
    >
      {models.map((model) => (
        <label key={model.id}>
          <input
            type="radio"
            name="model"
            checked={model.id === chosen.id}
            onChange={() => onChoose(model)}
          />
          <strong>{model.name}</strong>
          <span className="muted small" title={model.summary}>
            {model.summary}
          </span>
        </label>
      ))}
    </div>
  )
}

interface TrainFormProps {
  readonly models: readonly ModelInfo[]
  readonly initial: ModelInfo
  readonly onTrained: (result: TrainResult, order: Replay['order'] | undefined) => void
}

export function TrainForm({ models, initial, onTrained }: TrainFormProps) {
  const [model, setModel] = useState(initial)
  const [drafts, setDrafts] = useState<Readonly<Record<string, Draft>>>({})
  const [seed, setSeed] = useState('1')
  const [replaying, setReplaying] = useState(false)
  const [labels, setLabels] = useState('200')
  const [order, setOrder] = useState<Replay['order']>('smart')
  const train = useApiAction('runs.train', { quiet: true })
  const { job, cancel } = useJob('train')

  const draft = drafts[model.id] ?? {}
  const { settings, errors } = readDraft(model.settings, draft)
  const seedError = /^\s*-?\d{1,9}\s*$/.test(seed) ? null : 'Write a whole number of up to nine digits.'
  const labelsError =
    !replaying || /^\s*[1-9]\d{0,8}\s*$/.test(labels) ? null : 'Write a whole number above 0.'
  const valid = Object.keys(errors).length === 0 && !seedError && !labelsError
  const busy = train.isPending || job !== undefined
  const cancelled = train.error instanceof RelataError && train.error.code === 'cancelled'

  function start() {
    const replay = replaying ? { labels: Number(labels), order } : undefined
    train.mutate(
      { model: model.id, settings, seed: Number(seed), replay },
      { onSuccess: (result) => onTrained(result, replay?.order) },
    )
  }
  useCommand('models.train', start, valid && !busy)
  useCommand('models.cancel', cancel, busy)

  return (
    <section className="train-form" aria-label="New run">
      <div className="stack scroll">
        <Panel title="Model">
          <Catalogue models={models} chosen={model} onChoose={setModel} />
        </Panel>
        {model.settings.map((field) => (
          <SettingInput
            key={`${model.id} ${field.key}`}
            field={field}
            value={draft[field.key]}
            error={errors[field.key]}
            onChange={(value) => setDrafts({ ...drafts, [model.id]: { ...draft, [field.key]: value } })}
          />
        ))}
        <Field label="Seed" hint="The same labels, settings and seed give the same model." error={seedError}>
          <Input value={seed} onChange={setSeed} />
        </Field>
        <div className="field">
          <div>
            <Checkbox label="Replay the Label queue" checked={replaying} onChange={setReplaying} />
          </div>
          <p>
            Draws the F1 that each number of labels would have given, with your stored labels as the answers.
          </p>
        </div>
        {replaying && (
          <>
            <Field label="Labels" error={labelsError}>
              <Input value={labels} onChange={setLabels} />
            </Field>
            <Segmented label="Order" value={order} options={orders} onChange={setOrder} />
          </>
        )}
      </div>
      {train.error && !cancelled && (
        <Notice tone="bad" icon={CircleAlert}>
          {train.error.message}
        </Notice>
      )}
      <footer className="row">
        {busy ? (
          <>
            <JobProgress job={job} />
            <Button command="models.cancel">Cancel</Button>
          </>
        ) : (
          <Button variant="primary" icon={Play} command="models.train" disabled={!valid}>
            Train
          </Button>
        )}
      </footer>
    </section>
  )
}
