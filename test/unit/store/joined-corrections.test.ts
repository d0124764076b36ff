import { join } from 'node:path'
import { expect, it } from 'vitest'
import { analyseStore } from '../../../main/features/corpus/analyse.ts'
import type { Workspace } from '../../../main/features/workspace.ts'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { label, openWorkspace, said } from '../../support/workspace.ts'

const text = 'Mara Voss moved to Lisbon. Tom Reed visited Paris. Later Ann Lee wrote from Berlin.'

async function openAnalysed() {
  const workspace = await openWorkspace()
  await workspace.invoke('import.run', { paths: [scratchFile('note.txt', text)] })
  await analyseStore(workspace.session.store, 'all', { progress() {}, signal: new AbortController().signal })
  return workspace
}

const readMention = ({ session: { store } }: Workspace, words: string) =>
  store.get<{ id: number; entity_id: number; rejected: number; linked_by: string | null }>(
    'SELECT * FROM stored_mentions WHERE text = ?',
    words,
  )!

it('takes rejections and links by hand from an export of the same text, and hides no label', async () => {
  const [source, target] = [await openAnalysed(), await openAnalysed()]
  for (const words of ['Lisbon', 'Paris'])
    await source.invoke('mentions.reject', { mentionId: readMention(source, words).id, everywhere: false })
  await source.invoke('chains.join', {
    mentionId: readMention(source, 'Ann Lee').id,
    toMentionId: readMention(source, 'Mara Voss').id,
  })
  const path = join(scratchFolder(), 'all.jsonl')
  await source.invoke('export.run', { format: 'relata', path })

  await target.invoke('relations.add', { name: 'visited' })
  const pairId = target.session.store.value<number>(
    'SELECT id FROM pairs WHERE first_id = ? AND second_id = ?',
    readMention(target, 'Tom Reed').id,
    readMention(target, 'Paris').id,
  )!
  await label(target, pairId, said('visited'))
  await target.invoke('import.run', { paths: [path] })

  expect(['Lisbon', 'Paris'].map((words) => readMention(target, words).rejected)).toEqual([1, 0])
  expect(readMention(target, 'Ann Lee')).toMatchObject({
    entity_id: readMention(target, 'Mara Voss').entity_id,
    linked_by: 'hand',
  })
})
