import { anyNumber, type AffixPattern } from '../../../shared/patterns/affix.ts'
import { spellPattern, type PatternDefinition } from '../../../shared/patterns/index.ts'
import './pattern-text.css'

/** Literal text whose spaces can be seen, since a pattern matches them. */
function Affix({ text }: { text: string }) {
  return text
    .replaceAll(anyNumber, '#')
    .split(/(\s)/)
    .map((piece, index) =>
      /\s/.test(piece) ? (
        <span key={index} className="pattern-space">
          ·
        </span>
      ) : (
        piece
      ),
    )
}

const slots: Readonly<Record<string, string>> = { HEAD: 'first', X: 'first', TAIL: 'second', Y: 'second' }

/** A rule, a path or a wording, with its slots marked. */
export function SlottedText({ text }: { text: string }) {
  return (
    <span className="pattern-text">
      <code>
        {text.split(/(HEAD|TAIL|^X(?= )|(?<= )Y$)/).map((piece, index) =>
          index % 2 === 0 ? (
            piece
          ) : (
            <b key={index} data-argument={slots[piece]}>
              {piece}
            </b>
          ),
        )}
      </code>
    </span>
  )
}

export function PatternText({ definition }: { definition: PatternDefinition }) {
  return definition.kind === 'affix' ? (
    <Affixes definition={definition} />
  ) : (
    <SlottedText text={spellPattern(definition)} />
  )
}

function Affixes({
  definition: { headFirst, urlPrefix, prefix, infix, suffix, shapes },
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
      {shapes && <span className="muted small"> as raw text</span>}
      {urlPrefix && <span className="muted small"> in {urlPrefix}…</span>}
    </span>
  )
}
