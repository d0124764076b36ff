import type { AffixPattern } from '../../../shared/patterns/affix.ts'
import { spellPattern, type PatternDefinition } from '../../../shared/patterns/index.ts'

/** Literal text whose white space can be seen, since a pattern matches it exactly. */
function Affix({ text }: { text: string }) {
  return text.split(/(\s)/).map((piece, index) =>
    /\s/.test(piece) ? (
      <span key={index} className="pattern-space">
        {piece === '\n' ? '↵' : '·'}
      </span>
    ) : (
      piece
    ),
  )
}

export function PatternText({ definition }: { definition: PatternDefinition }) {
  if (definition.kind === 'affix') return <Affixes definition={definition} />
  return (
    <span className="pattern-text">
      <code>{spellPattern(definition)}</code>
    </span>
  )
}

function Affixes({
  definition: { headFirst, urlPrefix, prefix, infix, suffix },
}: {
  definition: AffixPattern
}) {
  const head = <b data-argument="first">HEAD</b>
  const tail = <b data-argument="second">TAIL</b>
  return (
    <span className="pattern-text">
      <code>
        <Affix text={prefix} />
        {headFirst ? head : tail}
        <Affix text={infix} />
        {headFirst ? tail : head}
        <Affix text={suffix} />
      </code>
      {urlPrefix && <span className="muted small"> in {urlPrefix}…</span>}
    </span>
  )
}
