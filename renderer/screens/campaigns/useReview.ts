import { useEffect, useState } from 'react'
import type { Page } from '../../../shared/views/campaigns.ts'
import { call } from '../../api/index.ts'
import { toMessage } from '../../toMessage.ts'
import { createTurns } from '../labelling/turns.ts'

export interface ReviewState<Item> {
  /** Undefined until the first is fetched, and null when none is left. */
  readonly item: Item | null | undefined
  readonly index: number
  readonly count: number
  /** What the last key did, or why it did nothing. */
  readonly message: string | null
  readonly hasFailed: boolean
}

const opening = { item: undefined, index: 0, count: 0, message: null, hasFailed: false }

/** Goes through open items one at a time. Each key applies once, in order, to the item that the key before it left on screen. */
function createReview<Item>(
  fetch: (offset: number) => Promise<Page<Item>>,
  onChange: (state: ReviewState<Item>) => void,
) {
  let state: ReviewState<Item> = opening
  const update = (change: Partial<ReviewState<Item>>) => onChange((state = { ...state, ...change }))
  const inTurn = createTurns((error) => update({ message: toMessage(error), hasFailed: true }))

  async function show(index: number, message: string | null = null): Promise<void> {
    const { count, items } = await fetch(index)
    if (index >= count && index > 0) return show(0, message)
    update({ item: items[0] ?? null, index, count, message, hasFailed: false })
  }

  return {
    step: (by: number) =>
      void inTurn(() => show((state.index + by + state.count) % Math.max(1, state.count))),
    /** Changes the item on screen, and saves nothing. */
    edit: (change: (item: Item) => Item) =>
      void inTurn(() => update({ item: state.item && change(state.item) })),
    /** `save` closes one item or more, and may say what it did. The next item then shows. */
    answer: (save: (item: Item) => Promise<string | undefined>) =>
      void inTurn(async () => {
        if (state.item) await show(state.index, await save(state.item))
      }),
    travel: (way: 'undo' | 'redo') =>
      void inTurn(async () => {
        const entry = await call(`history.${way}`, {})
        await show(
          state.index,
          entry ? `${way === 'undo' ? 'Undone' : 'Redone'}: ${entry.title}` : `Nothing to ${way}.`,
        )
      }),
  }
}

export type Review<Item> = ReviewState<Item> & ReturnType<typeof createReview<Item>>

export function useReview<Item>(fetch: (offset: number) => Promise<Page<Item>>): Review<Item> {
  const [state, setState] = useState<ReviewState<Item>>(opening)
  const [review] = useState(() => createReview(fetch, setState))
  useEffect(() => review.step(0), [review])
  return { ...state, ...review }
}
