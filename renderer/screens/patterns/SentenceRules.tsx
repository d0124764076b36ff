import { ArrowLeftRight, X } from 'lucide-react'
import type { Anatomy } from '../../../shared/views/patterns.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { Button, IconButton } from '../../widgets/index.ts'
import { Tree } from './Tree.tsx'

/** A sentence's tree, and the rules that can be made from it. */
export function SentenceRules({
  anatomy,
  onChoose,
}: {
  anatomy: Anatomy
  onChoose: (source: string) => void
}) {
  const { go } = useNavigation()
  const { from, ...place } = usePlace('patterns')
  const drafts = { 'Use its words': anatomy.wordRule, 'Use its path': anatomy.pathRule }
  return (
    <section className="pattern-sentence" aria-label="The sentence">
      <Tree {...anatomy} />
      <div className="row">
        {Object.entries(drafts).map(([label, source]) => (
          <Button
            key={label}
            disabled={source === null}
            title={source ?? undefined}
            onClick={() => source && onChoose(source)}
          >
            {label}
          </Button>
        ))}
        <Button command="patterns.show.paths" keyless disabled={anatomy.pathRule === null}>
          Find similar paths
        </Button>
        <Button
          variant="ghost"
          icon={ArrowLeftRight}
          onClick={() => go({ ...place, from: from && { ...from, reversed: !from.reversed } })}
        >
          Exchange head and tail
        </Button>
        <span className="grow" />
        <IconButton icon={X} label="Hide the sentence" onClick={() => go(place)} />
      </div>
    </section>
  )
}
