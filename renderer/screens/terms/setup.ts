import { useState } from 'react'
import { isVectorFile, termSetup, type TermSetup } from '../../../shared/views/terms.ts'
import { useApiQuery } from '../../api/index.ts'
import { recall, saveLocally } from '../../memory.ts'
import { fileName } from '../corpus/paths.ts'

const sourceNames: Readonly<Record<string, string>> = {
  spelling: 'spelling',
  lsa: 'LSA',
  word2vec: 'word2vec',
  encoder: 'the encoder',
}

export const nameOfSource = (vectors: string | undefined) =>
  vectors === undefined
    ? 'no vectors'
    : isVectorFile(vectors)
      ? fileName(vectors)
      : (sourceNames[vectors] ?? vectors)

/**
 * The method and vectors that were last chosen for a project on this machine. Until some are, or where they would fail
 * for this relation, it is those that suit the relation. Undefined while that is being found out. `obstacle` says why the
 * chosen ones would fail.
 */
export function useSetup(project: string, relation: string) {
  const key = `terms.setup ${project}`
  const [chosen, setChosen] = useState(() => recall(key, termSetup))
  const choices = useApiQuery('terms.choices', { relation }).data
  const obstacle = useApiQuery('terms.check', chosen ? { ...chosen, relation } : null).data
  function choose(next: TermSetup | undefined) {
    saveLocally(key, next ?? null)
    setChosen(next)
  }
  const isSuggested = !chosen || typeof obstacle === 'string'
  const setup = isSuggested ? choices?.suggested : obstacle === null ? chosen : undefined
  return { setup, choices, isSuggested, choose, obstacle }
}
