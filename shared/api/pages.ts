/** Showing the page of a PDF on which a sentence stands. */
import { z } from 'zod'
import type { PageView } from '../views/pages.ts'
import { id, query } from './method.ts'

const document = z.object({ documentId: id })

/** A sentence, by its id or by its position in the document. With a pair, the sentences of both its mentions. */
const cited = document.extend({
  sentenceId: id.optional(),
  position: z.int().nonnegative().optional(),
  pairId: id.optional(),
})
export type Cited = z.infer<typeof cited>

export const pages = {
  /** Whether the project keeps the document's PDF. */
  'pages.canDraw': query<boolean>('corpus')(document),
  'pages.original': query<Uint8Array | null>('corpus')(document),
  'pages.view': query<PageView>('corpus', 'runs', 'labels')(cited.extend({ page: id })),
  /** A character map or a font that a PDF names without holding it. */
  'pages.resource': query<Uint8Array | null>()(z.object({ name: z.string() })),
}
