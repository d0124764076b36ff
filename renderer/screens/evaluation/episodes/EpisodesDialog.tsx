import { useState } from 'react'
import {
  episodeCounts,
  episodeDesign,
  episodeSplit,
  type EpisodeDesign,
} from '../../../../shared/episodes.ts'
import { splitNames } from '../../../../shared/splits.ts'
import { plural } from '../../../../shared/text.ts'
import { describeEpisodes, listOmissions } from '../../../../shared/views/episodes.ts'
import { call, useApiAction, useApiQuery } from '../../../api/index.ts'
import { Checkbox, Field, Input, Select } from '../../../widgets/index.ts'
import { DoneDialog } from '../../common/DoneDialog.tsx'
import { JobDialog } from '../../common/JobDialog.tsx'
import { SettingFields } from '../../training/SettingFields.tsx'
import { getSeedError, getTitle, inheritedFrom, readDraft, type Draft } from '../../training/settings.ts'
import './episodes.css'

const counts = [
  { key: 'ways', label: 'Relations (N)' },
  { key: 'shots', label: 'Examples of each (K)' },
  { key: 'queries', label: 'Queries of each' },
  { key: 'episodes', label: 'Episodes' },
] as const

const splits = episodeSplit.options.map((value) => ({ value, label: `${getTitle(splitNames[value])} split` }))

/** Chosen in place of a model, to write the episodes to a file. */
const outside = ''

interface EpisodesDialogProps {
  readonly onStart: (request: {
    design: EpisodeDesign
    model: string
    settings: Record<string, unknown>
  }) => void
  readonly onClose: () => void
}

/** Asks which episodes to draw, and who is to answer them. */
export function EpisodesDialog({ onStart, onClose }: EpisodesDialogProps) {
  const models = useApiQuery('models.list', {}).data?.filter((each) => each.answersEpisodes) ?? []
  const { encoder, entailment } = useApiQuery('project.current', {}).data?.settings ?? {}
  const write = useApiAction('episodes.write', { quiet: true })
  const [typed, setTyped] = useState<Partial<Record<keyof typeof episodeCounts, string>>>({})
  const [seed, setSeed] = useState('1')
  const [split, setSplit] = useState<EpisodeDesign['split']>('test')
  const [names, setNames] = useState(false)
  const [model, setModel] = useState('live')
  const [drafts, setDrafts] = useState<Readonly<Record<string, Draft>>>({})

  if (write.data)
    return (
      <DoneDialog title="Episodes written" path={write.data.path} onClose={onClose}>
        <p>{[`${describeEpisodes(write.data)}.`, ...listOmissions(write.data)].join(' ')}</p>
        <p>
          Have the other system write a JSON list of {plural(write.data.questions, 'answer')}, each from 0 to{' '}
          {write.data.design.ways - 1}. Then choose “Score answers to episodes”, above the list of
          experiments.
        </p>
      </DoneDialog>
    )

  const fields = models.find(({ id }) => id === model)?.settings ?? []
  const draft = { ...inheritedFrom(encoder, names ? entailment : undefined), ...drafts[model] }
  const { settings, errors } = readDraft(fields, draft)
  const numbers = Object.fromEntries(Object.entries(typed).map(([key, text]) => [key, Number(text)]))
  const { data: design, error } = episodeDesign.safeParse({ ...numbers, seed: Number(seed), split, names })
  const seedError = getSeedError(seed)

  async function start() {
    if (!design) return
    if (model !== outside) {
      onClose()
      onStart({ design, model, settings })
      return
    }
    const path = await call('dialog.save', {
      title: 'Write the episodes',
      name: `episodes-${design.ways}-${design.shots}.json`,
    })
    if (path) write.mutate({ design, path })
  }

  return (
    <JobDialog
      title="N-way K-shot episodes"
      description="As in FewRel, each episode shows a few examples of N relations, and asks which of them each query bears."
      verb={model === outside ? 'Write…' : 'Start'}
      kind="export"
      action={write}
      disabled={!design || seedError !== null || Object.keys(errors).length > 0}
      ready
      onSubmit={start}
      onClose={onClose}
    >
      <div className="episode-fields">
        {counts.map(({ key, label }) => {
          const { least, usual, most } = episodeCounts[key]
          const isWrong = error?.issues.some(({ path }) => path[0] === key)
          return (
            <Field key={key} label={label} error={isWrong ? `Write ${least} to ${most}.` : null}>
              <Input
                value={typed[key] ?? String(usual)}
                onChange={(text) => setTyped({ ...typed, [key]: text })}
              />
            </Field>
          )
        })}
        <Field label="Drawn from">
          <Select value={split} options={splits} onChange={setSplit} />
        </Field>
        <Field label="Seed" error={seedError}>
          <Input value={seed} onChange={setSeed} />
        </Field>
      </div>
      <Field label="Answered by">
        <Select
          value={model}
          options={[
            ...models.map(({ id, name }) => ({ value: id, label: name })),
            { value: outside, label: 'Another system, from a file in FewRel’s layout' },
          ]}
          onChange={setModel}
        />
      </Field>
      <Checkbox
        label="Give the relations’ names, which FewRel withholds"
        checked={names}
        onChange={setNames}
      />
      {fields.length > 0 && (
        <details className="more-settings">
          <summary>The model’s settings</summary>
          <div className="stack">
            <SettingFields
              key={model}
              fields={fields}
              draft={draft}
              errors={errors}
              onChange={(change) => setDrafts({ ...drafts, [model]: { ...drafts[model], ...change } })}
            />
          </div>
        </details>
      )}
    </JobDialog>
  )
}
