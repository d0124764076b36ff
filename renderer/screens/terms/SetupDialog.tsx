import { FolderOpen } from 'lucide-react'
import { useState } from 'react'
import { noEncoder, smallEncoder } from '../../../shared/encoders.ts'
import type { SettingField } from '../../../shared/views/scores.ts'
import { isVectorFile, type TermSetup } from '../../../shared/views/terms.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { Button, Dialog, Field, IconButton, Input, Select } from '../../widgets/index.ts'
import { SettingInput } from '../models/SettingInput.tsx'
import { readDraft, textOf, type Draft } from '../models/settings.ts'

const sources = [
  { value: 'lsa', label: 'LSA', hint: 'Trained on the project’s text. Quick, and good with little of it.' },
  { value: 'word2vec', label: 'word2vec', hint: 'Trained on the project’s text. It needs a lot of it.' },
  { value: 'encoder', label: 'The encoder', hint: 'Reads each term’s name, so the project needs no text.' },
  { value: 'file', label: 'A file', hint: 'In the format of word2vec, GloVe or fastText.' },
  { value: 'none', label: 'None', hint: 'Only RESCAL, TransE and popularity can do without.' },
] as const
type Source = (typeof sources)[number]['value']

const sourceOf = ({ vectors }: TermSetup) =>
  (vectors === undefined ? 'none' : isVectorFile(vectors) ? 'file' : vectors) as Source

const draftOf = (settings: object): Draft =>
  Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [key, typeof value === 'boolean' ? value : textOf(value)]),
  )

interface SetupDialogProps {
  readonly setup: TermSetup | undefined
  readonly onChoose: (setup: TermSetup) => void
  readonly onClose: () => void
}

export function SetupDialog({ setup, onChoose, onClose }: SetupDialogProps) {
  const catalogue = useApiQuery('terms.methods', {}).data
  const stats = useApiQuery('corpus.summary', {}).data
  const own = useApiQuery('project.current', {}).data?.settings.encoder ?? noEncoder
  const browse = useApiAction('dialog.open')
  const [id, setId] = useState(setup?.method ?? 'combined')
  const [chosenSource, setSource] = useState(setup && sourceOf(setup))
  const [file, setFile] = useState(chosenSource === 'file' ? (setup?.vectors ?? '') : '')
  const [draft, setDraft] = useState(
    draftOf({ ...(own !== noEncoder && { encoder: own }), ...setup?.settings }),
  )
  const [seed, setSeed] = useState(String(setup?.seed ?? 1))
  const source = chosenSource ?? (stats?.sentences ? 'lsa' : 'encoder')
  const reads = source === 'encoder' || draft.tailVectors === 'encoder'
  const encoder = textOf(draft.encoder).trim() || smallEncoder.name
  const isEncoderReady =
    useApiQuery('encoders.describe', reads ? { name: encoder } : null).data?.state === 'ready'
  const method = catalogue?.methods.find((each) => each.id === id) ?? catalogue?.methods[0]
  if (!catalogue || !method || !stats) return null

  const shared = catalogue.settings.filter(({ key }) => key !== 'encoder' || reads)
  const fields = [...shared, ...method.settings]
  const { settings, errors } = readDraft(fields, draft)
  const seedError = /^\d{1,9}$/.test(seed.trim()) ? undefined : 'Write a whole number.'
  const vectors = source === 'none' ? undefined : source === 'file' ? file.trim() : source
  const isValid =
    vectors !== '' && (!reads || isEncoderReady) && !seedError && Object.keys(errors).length === 0

  function chooseMethod(next: string) {
    setId(next)
    setDraft(
      Object.fromEntries(Object.entries(draft).filter(([key]) => shared.some((field) => field.key === key))),
    )
  }
  const chooseFile = () =>
    browse.mutate(
      { title: 'A file of vectors', pick: 'file' },
      { onSuccess: ([path]) => path && setFile(path) },
    )
  const inputFor = (field: SettingField) => (
    <SettingInput
      key={field.key}
      field={field}
      value={draft[field.key]}
      error={errors[field.key]}
      onChange={(value) => setDraft({ ...draft, [field.key]: value })}
    />
  )
  const inputsFor = (all: readonly SettingField[]) => (
    <>
      {all.filter(({ advanced }) => !advanced).map(inputFor)}
      {all.some(({ advanced }) => advanced) && (
        <details>
          <summary>More settings</summary>
          <div className="stack">{all.filter(({ advanced }) => advanced).map(inputFor)}</div>
        </details>
      )}
    </>
  )

  return (
    <Dialog
      title="The method and its vectors"
      size="large"
      onClose={onClose}
      onSubmit={() => {
        onClose()
        onChoose({ method: method.id, vectors, settings, seed: Number(seed) })
      }}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!isValid}>
            Use them
          </Button>
        </>
      }
    >
      <div className="term-setup">
        <div className="stack">
          <Field label="Vectors" hint={sources.find(({ value }) => value === source)?.hint}>
            <Select value={source} options={sources} onChange={setSource} />
          </Field>
          {source === 'file' && (
            <div className="row">
              <Input aria-label="File of vectors" placeholder="Its path" value={file} onChange={setFile} />
              <IconButton icon={FolderOpen} label="Choose a file of vectors" onClick={chooseFile} />
            </div>
          )}
          {inputsFor(shared)}
          <Field label="Seed" error={seedError}>
            <Input value={seed} onChange={setSeed} />
          </Field>
        </div>
        <div className="stack">
          <Field label="Method" hint={method.summary}>
            <Select
              value={method.id}
              options={catalogue.methods.map((each) => ({ value: each.id, label: each.name }))}
              onChange={chooseMethod}
            />
          </Field>
          {inputsFor(method.settings)}
        </div>
      </div>
    </Dialog>
  )
}
