import { FileDown } from 'lucide-react'
import { useEffect, useEffectEvent, useState } from 'react'
import { useNavigation } from '../navigation.tsx'
import { EmptyState } from '../widgets/index.ts'
import { isProjectFile, useProjects } from './projects.ts'

/** Takes files dropped anywhere on the window: a project opens, and anything else is imported. */
export function DropZone({ hasProject }: { hasProject: boolean }) {
  const { go } = useNavigation()
  const projects = useProjects()
  const [hovering, setHovering] = useState(false)

  function take(files: FileList) {
    const paths = [...files].map((file) => window.relata.pathOf(file)).filter(Boolean)
    const project = paths.find(isProjectFile)
    if (project) projects.open(project)
    else if (paths.length === 0) return
    else if (hasProject) go({ screen: 'corpus', importPaths: paths })
    else projects.create(paths)
  }

  const follow = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    const leftWindow = event.type === 'dragleave' && event.relatedTarget === null
    setHovering(event.type !== 'drop' && !leftWindow)
    if (event.type === 'drop') take(event.dataTransfer.files)
  })

  useEffect(() => {
    const listening = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, (event) => follow(event), { signal: listening.signal })
    return () => listening.abort()
  }, [])

  return (
    hovering && (
      <div className="drop-zone">
        <EmptyState icon={FileDown} title="Drop to import">
          {hasProject ? 'You will see a preview first.' : 'You will be asked where to keep the new project.'}{' '}
          A .relata file opens instead.
        </EmptyState>
      </div>
    )
  )
}
