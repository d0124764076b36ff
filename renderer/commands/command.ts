import type { ScreenName } from '../navigation.tsx'

export const menuNames = [
  'File',
  'Edit',
  'View',
  'Go',
  'Corpus',
  'Label',
  'Facts',
  'Patterns',
  'Models',
  'Scores',
  'Term pairs',
  'Graph',
  'Help',
] as const
export type MenuName = (typeof menuNames)[number]

/** Something that the user can do, from a key, the menu or the palette. */
export interface Command {
  readonly id: string
  readonly title: string
  readonly menu: MenuName
  /** Keeps a long menu shorter than a small display. */
  readonly submenu?: string
  /** The screen on which it works. Commands of different screens may share a key. */
  readonly scope?: ScreenName
  /**
   * Chords: modifiers in the order Mod, Alt, Shift, then the key's `event.code` on a US keyboard, as in
   * "Mod+Shift+KeyZ". Mod is Command on a Mac and Ctrl elsewhere. `layout.ts` finds the key on other keyboards.
   */
  readonly keys?: readonly string[]
  /** Holding its key repeats it. This is only for navigation: a held key must not label pairs or review facts. */
  readonly repeats?: boolean
  /** Its keys work in a text field too, so they must be chords that no field uses. */
  readonly inFields?: boolean
  /** It works while a dialog is open. */
  readonly inDialogs?: boolean
}
