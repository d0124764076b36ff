import { useEffect, useState } from 'react'
import { useApiQuery } from '../../api/index.ts'

let kept = { project: '', values: new Map<string, unknown>() }

function getValues(project: string) {
  if (kept.project !== project) kept = { project, values: new Map() }
  return kept.values
}

/** State that lasts while the user is on another screen, until another project's graph is shown. */
export function useKept<Value>(name: string, initial: () => Value) {
  const project = useApiQuery('project.current', {}).data?.path ?? ''
  const [value, setValue] = useState(() => (getValues(project).get(name) as Value | undefined) ?? initial())
  useEffect(() => void getValues(project).set(name, value), [project, name, value])
  return [value, setValue] as const
}
