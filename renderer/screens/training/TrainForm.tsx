import { CircleAlert, Play } from 'lucide-react'
import { useRef, useState } from 'react'
import { z } from 'zod'
import { isCancellation } from '../../../shared/errors.ts'
import { noEncoder } from '../../../shared/encoders.ts'
import { llmModel } from '../../../shared/llm.ts'
import { plural } from '../../../shared/text.ts'
import type { ProjectSettings } from '../../../shared/views/project.ts'
import { describeCost, type ModelInfo, type TrainResult } from '../../../shared/views/scores.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { recall, saveLocally } from '../../memory.ts'
import { useNavigation } from '../../navigation.tsx'
import { Button, Field, Input, Notice, Panel, Segmented, useToasts } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { useSettled } from '../corpus/useSettled.ts'
import { Catalogue } from './Catalogue.tsx'
import type { Replay } from './ReplayCurve.tsx'
import { SettingFields } from './SettingFields.tsx'
import { Switch } from './SettingInput.tsx'
import { TaggerField } from './TaggerField.tsx'
import { findServerObstacle, recallServer, rememberServer, useAllowedServers } from './server.ts'
import { inheritedFrom, readDraft, getSeedError, getText, type Draft } from './settings.ts'

const orders = [
  { value: 'smart', label: 'Smart order' },
  { value: 'random', label: 'Random order' },
] as const

const lastModel = 'models.model'

/** Whether a checkpoint has yet to be downloaded. */
const useIsRemote = (name: string) =>
  useApiQuery('encoders.describe', name.trim() ? { name } : null).data?.state === 'remote'

interface TrainFormProps {
  readonly models: readonly ModelInfo[]
  readonly initial: ModelInfo
  readonly project: ProjectSettings
  readonly onTrained: (result: TrainResult, order: Replay['order'] | undefined) => void
}

export function TrainForm({ models, initial, project, onTrained }: TrainFormProps) {
  const [model, setModel] = useState(
    () => models.find(({ id }) => id === recall(lastModel, z.string())) ?? initial,
  )
  const [drafts, setDrafts] = useState<Readonly<Record<string, Draft>>>(() => ({
    [llmModel]: recallServer(),
  }))
  const [tagger, setTagger] = useState(noEncoder)
  const [seed, setSeed] = useState('1')
  const [silver, setSilver] = useState(false)
  const silverPairs = useApiQuery('facts.silver', {}).data ?? 0
  const [replaying, setReplaying] = useState(false)
  const [labels, setLabels] = useState('200')
  const [order, setOrder] = useState<Replay['order']>('smart')
  const train = useApiAction('runs.train', { quiet: true })
  const { job, cancel } = useJob('train')
  const { go } = useNavigation()
  const toasts = useToasts()
  const form = useRef<HTMLElement>(null)

  const typed = drafts[model.id] ?? {}
  const draft = { ...inheritedFrom(project.encoder, project.entailment), ...typed }
  const { settings, errors } = readDraft(model.settings, draft)
  const seedError = getSeedError(seed)
  const labelsError =
    !replaying || /^\s*[1-9]\d{0,8}\s*$/.test(labels) ? null : 'Write a whole number above 0.'
  const valid = Object.keys(errors).length === 0 && tagger.trim() !== '' && !seedError && !labelsError
  const busy = train.isPending || job !== undefined

  const replay = replaying ? { labels: Number(labels), order } : undefined
  const request = {
    model: model.id,
    // The project's own models are not named, so that a run which cannot use one does without it.
    settings: { ...readDraft(model.settings, typed).settings, tagger },
    replay,
    silver: silver && silverPairs > 0,
  }
  const getSetting = (key: string) =>
    getText(settings[key] ?? model.settings.find((field) => field.key === key)?.default)
  const lacksEncoder = [useIsRemote(getSetting('encoder')), useIsRemote(tagger)].includes(true)
  const lacksEntailment = useIsRemote(getSetting('entailment'))
  const allowedServers = useAllowedServers()
  const obstacle = [
    lacksEncoder && 'Download the encoder first.',
    lacksEntailment && 'Download the entailment model first.',
    model.id === llmModel && findServerObstacle(draft, allowedServers),
  ].find((each) => typeof each === 'string')
  // An estimate runs a short fit, so it waits until the typing has stopped.
  const asked = JSON.stringify(request)
  const isSettled = useSettled(asked) === asked
  const estimate = useApiQuery('runs.estimate', valid && isSettled && !busy && !obstacle ? request : null, {
    quiet: true,
  })
  const failure = (isCancellation(train.error) ? null : train.error) ?? estimate.error

  function start() {
    rememberServer(settings)
    // The user may leave this form while training runs, and must still be told when it ends.
    train.mutateAsync({ ...request, seed: Number(seed) }).then(
      (result) =>
        form.current
          ? onTrained(result, replay?.order)
          : toasts.show(`Run ${result.id} is trained`, {
              label: 'Show',
              run: () => go({ screen: 'models' }),
            }),
      (error: unknown) => form.current ?? toasts.error(error),
    )
  }
  function choose(next: ModelInfo) {
    if (train.isError) train.reset()
    saveLocally(lastModel, next.id)
    setModel(next)
  }
  function change(changed: Draft) {
    if (train.isError) train.reset()
    setDrafts({ ...drafts, [model.id]: { ...typed, ...changed } })
  }
  useCommand('models.train', start, valid && !busy && !obstacle)
  useCommand('models.cancel', cancel, busy)

  return (
    <section ref={form} className="train-form" aria-label="New run">
      <div className="stack scroll">
        <Panel title="Model">
          <Catalogue models={models} chosen={model} onChoose={choose} />
        </Panel>
        <SettingFields
          key={model.id}
          fields={model.settings}
          draft={draft}
          errors={errors}
          onChange={change}
        />
        <TaggerField value={tagger} onChange={setTagger} />
        <Field label="Seed" hint="The same labels, settings and seed give the same model." error={seedError}>
          <Input value={seed} onChange={setSeed} />
        </Field>
        {silverPairs > 0 && (
          <Switch
            label="Train on silver labels too"
            hint={`Adds ${plural(silverPairs, 'unlabelled pair')} whose entities are a seed or an accepted fact, and up to as many others as “no relation”. None is a test pair.`}
            checked={silver}
            onChange={setSilver}
          />
        )}
        <Switch
          label="Replay the Label queue"
          hint="Draws the F1 that each number of labels would have given, with your stored labels as the answers."
          checked={replaying}
          onChange={setReplaying}
        />
        {replaying && (
          <>
            <Field label="Labels" error={labelsError}>
              <Input value={labels} onChange={setLabels} />
            </Field>
            <Segmented label="Order" value={order} options={orders} onChange={setOrder} />
          </>
        )}
      </div>
      {failure && (
        <Notice tone="bad" icon={CircleAlert}>
          {failure.message}
        </Notice>
      )}
      <footer className="row">
        {busy ? (
          <>
            <JobProgress job={job} />
            <Button command="models.cancel">Cancel</Button>
          </>
        ) : (
          <>
            <Button
              variant="primary"
              icon={Play}
              command="models.train"
              disabled={!valid || Boolean(obstacle)}
            >
              Train
            </Button>
            <p className="small muted" role="status">
              {obstacle ??
                (estimate.isLoading
                  ? 'Estimating the time…'
                  : estimate.data &&
                    describeCost(estimate.data) +
                      (tagger === noEncoder ? '' : ' Fine-tuning the tagger comes on top.'))}
            </p>
          </>
        )}
      </footer>
    </section>
  )
}
