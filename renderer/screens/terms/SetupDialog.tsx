import { useState } from 'react'
import type { TermChoices, TermSetup } from '../../../shared/views/terms.ts'
import { useApiQuery } from '../../api/index.ts'
import { Button, Dialog, Field, Input, Select } from '../../widgets/index.ts'
import { ChoiceOrPath } from '../training/ChoiceOrPath.tsx'
import { SettingFields } from '../training/SettingFields.tsx'
import { toDraft, inheritedFrom, readDraft, getText, type Draft } from '../training/settings.ts'

const sources = [
  {
    value: 'spelling',
    label: 'Spelling',
    hint: 'From each term’s letters. It needs no text and no download.',
  },
  { value: 'lsa', label: 'The project’s text, by LSA', hint: 'Quick, and good with little text.' },
  { value: 'word2vec', label: 'The project’s text, by word2vec', hint: 'It needs a lot of text.' },
  { value: 'encoder', label: 'An encoder', hint: 'It knows what names mean, and is downloaded once.' },
  { value: 'none', label: 'None', hint: 'The method goes by the facts alone.' },
]
const fromText = ['lsa', 'word2vec']
const fileHint = 'In the format of word2vec, GloVe or fastText.'

const candidates = [
  { value: 'facts', label: 'Those in the relation’s facts' },
  { value: 'types', label: 'Every entity of the same types' },
]

interface SetupDialogProps {
  readonly relation: string
  readonly choices: TermChoices
  readonly setup: TermSetup
  /** Undefined goes back to what suits each relation. */
  readonly onChoose: (setup: TermSetup | undefined) => void
  readonly onClose: () => void
}

export function SetupDialog({ relation, choices, setup, onChoose, onClose }: SetupDialogProps) {
  const catalogue = useApiQuery('terms.methods', {}).data
  const own = useApiQuery('project.current', {}).data?.settings.encoder
  const [id, setId] = useState(setup.method)
  const [chosenSource, setSource] = useState(setup.vectors ?? 'none')
  const [draft, setDraft] = useState(toDraft({ ...inheritedFrom(own), ...setup.settings }))
  const [seed, setSeed] = useState(String(setup.seed))
  const method = catalogue?.methods.find((each) => each.id === id)
  const source = chosenSource === 'none' && method?.needsVectors ? 'spelling' : chosenSource
  const reads = source === 'encoder' || draft.tailVectors === 'encoder'

  const shared = catalogue?.settings.filter(({ key }) => key !== 'encoder' || reads) ?? []
  const { settings, errors } = readDraft([...shared, ...(method?.settings ?? [])], draft)
  const seedError = /^\d{1,9}$/.test(seed.trim()) ? undefined : 'Write a whole number.'
  const vectors = source === 'none' ? undefined : source.trim()
  const isComplete = vectors !== '' && !seedError && Object.keys(errors).length === 0
  const next = { method: id, vectors, settings, seed: Number(seed) }
  const obstacle = useApiQuery('terms.check', isComplete ? { ...next, relation } : null, {
    keepPrevious: true,
  }).data
  if (!catalogue || !method) return null

  const findSourceObstacle = (value: string) =>
    fromText.includes(value)
      ? choices.textObstacle
      : value === 'none' && method.needsVectors
        ? 'The method needs vectors.'
        : null
  const form = { draft, errors, onChange: (change: Draft) => setDraft({ ...draft, ...change }) }
  const folded = [...method.settings, ...shared.filter(({ key }) => key !== 'terms' && key !== 'encoder')]

  function chooseMethod(chosen: string) {
    setId(chosen)
    setDraft(
      Object.fromEntries(Object.entries(draft).filter(([key]) => shared.some((field) => field.key === key))),
    )
  }
  function chooseSource(chosen: string) {
    setSource(chosen)
    // Most names occur once, and would get no vector.
    if (fromText.includes(chosen)) setDraft({ minCount: '1', ...draft })
  }
  function finish(chosen: TermSetup | undefined) {
    onClose()
    onChoose(chosen)
  }

  return (
    <Dialog
      title="The method and its vectors"
      size="medium"
      onClose={onClose}
      onSubmit={() => finish(next)}
      footer={
        <>
          <Button variant="ghost" onClick={() => finish(undefined)}>
            Choose for me
          </Button>
          <p className="grow small muted" role="status">
            {isComplete && obstacle}
          </p>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!isComplete || obstacle !== null}>
            Use them
          </Button>
        </>
      }
    >
      <Field label="Method" hint={method.summary}>
        <Select
          value={method.id}
          options={catalogue.methods.map((each) => ({ value: each.id, label: each.name }))}
          onChange={chooseMethod}
        />
      </Field>
      <ChoiceOrPath
        label="Vectors"
        hint={sources.find(({ value }) => value === source)?.hint ?? fileHint}
        options={sources.map(({ value, label }) => {
          const reason = findSourceObstacle(value)
          return { value, label: reason ? `${label}. ${reason}` : label, disabled: reason !== null }
        })}
        pick="file"
        value={source}
        onChange={chooseSource}
      />
      <SettingFields fields={shared.filter(({ key }) => key === 'encoder')} {...form} />
      <Field label="Terms to pair">
        <Select
          value={getText(draft.terms) || 'facts'}
          options={candidates}
          onChange={(terms) => form.onChange({ terms })}
        />
      </Field>
      <details className="more-settings">
        <summary>More settings</summary>
        <div className="stack">
          <SettingFields
            key={method.id}
            fields={folded.map((field) => ({ ...field, advanced: false }))}
            {...form}
          />
          <Field label="Seed" error={seedError}>
            <Input value={seed} onChange={setSeed} />
          </Field>
        </div>
      </details>
    </Dialog>
  )
}
